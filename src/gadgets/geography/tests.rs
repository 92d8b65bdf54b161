use super::*;
use crate::core::Source;
use crate::gadgets::Gadgets;

/// The faults of a built-in gadget after a change to its file.
fn faults(name: &str, old: &str, new: &str) -> String {
    let (_, text) = GeographyGadgets::BUILT_IN.iter().find(|(found, _)| *found == name).unwrap();
    assert!(text.contains(old));
    let source = Source::new("f", text.replace(old, new));
    match GeographyGadgets::read(&Sheet::read(name, &source).unwrap()) {
        Err(error) => error.to_string(),
        Ok(gadget) => {
            let findings = GeographyGadgets::check(&gadget, &Budget::default()).into_iter();
            findings.filter_map(|found| Some(format!("{}: {}", found.claim, found.outcome.err()?))).join("\n")
        }
    }
}

#[test]
fn every_gadget_keeps_its_contract() {
    assert_eq!(Gadgets::<GeographyGadgets>::built_in().prove(), Ok(()));
}

#[test]
fn each_fault_is_named() {
    for (name, old, new, fault) in [
        ("crossover", "edge b2 sa\n", "", "A:a1>a2: a1, c1, m, c2, b2, the token leaves here"),
        ("crossover", "edge c1 m", "edge m c1", "B:a1>a2: a1, c1, the claimant cannot move"),
        ("crossover", "ports: a1 b1 a2 b2", "ports: a1 a2 b1 b2", "form: it cannot be drawn"),
        ("crossover", "edge c1 m", "edge c1 m\nedge sa b1", "form: b1 has more than three edges"),
        ("exists", "edge p true", "edge p true\nedge p q", "closes an odd cycle"),
        ("exists", "edge p true", "edge p true\nedge x y", "form: x is not joined to top"),
        ("exists", "true|false>", "true>", "next time: true is visited, so the claimant cannot enter"),
        ("forall", "true|false>", "true>", "top, false, bottom, out; next time: true, the claimant cannot move"),
        ("forall", "B:top", "C:top", "f:3:50: expected a claim"),
        ("forall", "true|false>", "true|p>", "expected a port, found `p`"),
        ("forall", "edge top true", "top true", "f:4:1: expected `edge TAIL HEAD`"),
    ] {
        assert!(faults(name, old, new).contains(fault), "{fault}\n{}", faults(name, old, new));
    }
}

#[test]
fn no_edge_of_a_gadget_is_spare() {
    for entry in Gadgets::<GeographyGadgets>::built_in().entries() {
        for mutant in GeographyGadgets::mutants(&entry.gadget).iter().filter(|mutant| mutant.is_removal) {
            let findings = GeographyGadgets::check(&mutant.gadget, &Budget::default());
            assert!(findings.iter().any(|finding| finding.outcome.is_err()), "{}: {}", entry.name, mutant.edit);
        }
    }
}
