use std::fmt::Write;

use super::contract::Bench;
use super::*;
use crate::core::Source;
use crate::gadgets::Gadgets;
use crate::testing::{snapshot, unlimited};

fn edited(name: &str, old: &str, new: &str) -> Result<Gadget, String> {
    let (_, text) = HamiltonGadgets::BUILT_IN.iter().find(|(known, _)| *known == name).unwrap();
    let source = Source::new("f", text.replace(old, new));
    HamiltonGadgets::read(&Sheet::read(name, &source).unwrap()).map_err(|error| error.to_string())
}

fn broken_claims(gadget: &Gadget) -> Vec<String> {
    let findings = HamiltonGadgets::check(gadget, &Budget::default()).into_iter();
    findings.filter_map(|finding| Some(format!("{}: {}", finding.claim, finding.outcome.err()?))).collect()
}

#[test]
fn the_built_in_gadgets_keep_their_contracts() {
    assert_eq!(Gadgets::<HamiltonGadgets>::built_in().prove(), Ok(()));
}

#[test]
fn edges_and_covers() {
    for entry in Gadgets::<HamiltonGadgets>::built_in().entries() {
        let bench = Bench::for_picture(&entry.gadget);
        let label = |&vertex: &usize| bench.circuit.label(vertex);
        let mut text = String::new();
        for (tail, head) in &bench.circuit.edges {
            _ = writeln!(text, "edge {} {}", label(tail), label(head));
        }
        for cover in bench.covers(&mut unlimited()).unwrap() {
            _ = writeln!(text, "cover {}", cover.iter().flatten().map(label).join(" "));
        }
        snapshot(&format!("hamilton-{}", entry.name), &text);
    }
}

#[test]
fn a_line_of_two_rungs_has_a_false_cover() {
    let body = "edge v1 t1\nedge t2 w1\nedge v2 b2\nedge b1 w2\nedge t2 t1\nedge b1 b2\nrung t1 b1\nrung b2 t2";
    let source = Source::new("f", format!("# ports: v1>w1 v2>w2\n# claims: exclusive degrees planar\n{body}"));
    let gadget = HamiltonGadgets::read(&Sheet::read("xor", &source).unwrap()).unwrap();
    assert_eq!(broken_claims(&gadget), ["exclusive: it has the false cover v1 t1 b1 w2 and v2 b2 t2 w1"]);
}

#[test]
fn each_claim_can_fail() {
    for (name, old, new, expected) in [
        ("xor", "edge t2 t3\n", "", "exclusive: no cover runs v1 w1"),
        ("xor", "rung t3 b3", "edge t3 b3", "planar: edges cross"),
        ("or", "edge x v+", "edge x u+", "degrees: v1 has 1 edges in and 1 out"),
        ("or", "edge u+ y\n", "", "nonempty: no cover runs in b1 d1 c1 b2 c2 out"),
    ] {
        let broken = broken_claims(&edited(name, old, new).unwrap());
        assert!(broken.iter().any(|line| line.starts_with(expected)), "{broken:?}");
    }
    let xor = edited("xor", "", "").unwrap();
    let starved = HamiltonGadgets::check(&xor, &Budget::default().nodes(5));
    assert!(matches!(starved[0].outcome, Err(crate::core::Unproven::Exhausted(_))));
}

#[test]
fn a_malformed_gadget_is_refused_with_its_place() {
    for (name, old, new, error) in [
        ("xor", "edge v1 t1", "edge t1 v1", "f:5:1: an edge leads from a port's tail"),
        ("xor", "edge t2 t1", "edge v1 t2", "f:9:1: each end of a port has one plain edge"),
        ("xor", "edge v1 t1\n", "", "f:17:11: the port v1>w1 lacks an edge"),
        ("xor", "edge t2 t1", "edge t2 t1+", "f:9:1: only in `or`"),
        ("xor", " v2>w2\n", "\n", "f:3:10: `xor` has two ports"),
        ("or", "edge p u", "rung p u", "f:8:1: expected `edge`, found `rung`"),
        ("or", "nonempty", "exclusive", "f:4:11: expected one of the claims nonempty, degrees, planar"),
    ] {
        let found = edited(name, old, new).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}
