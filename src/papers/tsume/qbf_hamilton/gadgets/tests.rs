use super::*;
use crate::core::Budget;
use crate::gadgets::{Contract, Failure};
use crate::papers::tests::{faults, replaced, rewritten};

#[test]
fn a_line_of_two_rungs_has_a_false_cover() {
    let body = "edge v1 t1\nedge t2 w1\nedge v2 b2\nedge b1 w2\nedge t2 t1\nedge b1 b2\nrung t1 b1\nrung b2 t2";
    let set = rewritten::<Gadget>("xor", |_| format!("# claims: exclusive degrees planar\n{body}")).unwrap();
    assert_eq!(faults(set.get("xor")), "exclusive: the cover is false, after v1 t1 b1 w2; v2 b2 t2 w1\n");
}

#[test]
fn each_claim_can_fail() {
    for (name, old, new, expected) in [
        ("xor", "edge t2 t3\n", "", "exclusive: no cover runs v1 w1"),
        ("xor", "rung t3 b3", "edge t3 b3", "planar: edges cross"),
        ("or", "edge x v+", "edge x u+", "degrees: v1 has 1 edges in and 1 out"),
        ("or", "edge u+ y\n", "", "nonempty: no cover runs in b1 d1 c1 b2 c2 out"),
    ] {
        let broken = faults(&replaced::<Gadget>(name, old, new).unwrap());
        assert!(broken.lines().any(|line| line.starts_with(expected)), "{broken:?}");
    }
    let xor = replaced::<Gadget>("xor", "", "").unwrap();
    let starved = xor.check(&Budget::default().nodes(5));
    assert!(matches!(starved[0].outcome, Err(Failure::Exhausted(_))));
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
        let found = replaced::<Gadget>(name, old, new).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}
