use super::*;
use crate::papers::tests::{faults, replaced};

#[test]
fn each_fault_is_named() {
    for (name, old, new, fault) in [
        ("crossover", "edge b2 sa\n", "", "A:a1>a2: the token leaves here, after a1; c1; m; c2; b2"),
        ("crossover", "edge c1 m", "edge m c1", "B:a1>a2: the claimant cannot move, after a1; c1"),
        ("crossover", "ports: a1 b1 a2 b2", "ports: a1 a2 b1 b2", "form: it cannot be drawn"),
        ("crossover", "edge c1 m", "edge c1 m\nedge sa b1", "form: b1 has more than three edges"),
        ("exists", "edge p true", "edge p true\nedge p q", "closes an odd cycle"),
        ("exists", "edge p true", "edge p true\nedge x y", "form: x is not joined to top"),
        ("exists", "true|false>", "true>", "next time: true is visited, so the claimant cannot enter"),
        ("forall", "true|false>", "true>", "next time: the claimant cannot move, after top; false; bottom; true"),
        ("forall", "B:top", "C:top", "f:4:50: expected a claim"),
        ("forall", "true|false>", "true|p>", "expected a port, found `p`"),
        ("forall", "edge top true", "top true", "f:5:1: expected `edge TAIL HEAD`"),
    ] {
        let found = replaced::<Gadget>(name, old, new).map_or_else(|error| error, |gadget| faults(&gadget));
        assert!(found.contains(fault), "{fault}\n{found}");
    }
}

#[test]
fn no_edge_of_a_gadget_is_spare() {
    let gadgets = Gadgets::<Gadget>::default();
    for gadget in gadgets.0.gadgets.iter() {
        for edit in gadget.edits().iter().filter(|edit| gadget.is_removal(edit)) {
            let mutant = gadgets.redrawn(&gadget.name, gadget.drawing.edited(edit));
            assert_ne!(faults(mutant.get(&gadget.name)), "", "{}: {}", gadget.name, gadget.drawing.describe(edit));
        }
    }
}
