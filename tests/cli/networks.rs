//! Networks of gadgets, the search for them, and the chain to a theorem.

use super::Scratch;

fn network(ports: &str, claim: &str, gadgets: &str, wires: &str) -> String {
    format!("kind = 'network'\nports = '{ports}'\nclaim = {claim}\ngadgets = [{gadgets}]\nwires = [{wires}]\n")
}

#[test]
fn the_examples_hold_and_their_twins_fail() {
    let scratch = Scratch::with_examples();
    scratch.run("gadgets check networks").exits(0);
    scratch.run("gadgets check networks/broken/parallel-from-crossing-wrong-state.toml").exits(1).says("forbids a>b");
    scratch.run("gadgets check networks/broken/fork-from-nand-crossed.toml").exits(1).says("not planar");
    scratch.run("gadgets infer networks/dicrumbler-from-toggle.toml").exits(0).says("dicrumbler");
}

#[test]
fn a_part_may_be_a_file_but_not_the_network_itself() {
    let scratch = Scratch::with_examples();
    let (inner, wires) = ("'networks/dicrumbler-from-toggle.toml'", "['a', '0.a'], ['0.b', '1.a'], ['1.b', 'b']");
    scratch.write("outer.toml", &network("ab", "'dicrumbler'", &format!("{inner}, 'gadgets/pull-diode.toml'"), wires));
    scratch.run("gadgets check outer.toml").exits(0);
    scratch.write("outer.toml", &network("ab", "'dicrumbler'", "'outer.toml', 'diode'", wires));
    scratch.run("gadgets check outer.toml").exits(2).says("outer.toml").says("circle");
}

#[test]
fn tables_are_joined_and_held_between_must_and_may() {
    let scratch = Scratch::new();
    let wires = "['a', '0.a'], ['0.b', '1.a'], ['1.b', 'b']";
    for (claim, code) in [
        ("'copy'", 0),
        ("'not'", 1),
        ("{ must = ['00'], may = ['00', '11', '01'] }", 0),
        ("{ must = ['00'], may = ['00'] }", 1),
    ] {
        scratch.write("twice.toml", &network("ab", claim, "'not', 'not'", wires));
        scratch.run("gadgets check twice.toml").exits(code);
    }
}

#[test]
fn a_simulation_has_the_fewest_parts_and_passes_its_check() {
    let scratch = Scratch::new();
    let found = scratch.run("gadgets simulate --using 2-toggle:acbd --claim 2-toggle:abdc -o found.toml --format json");
    assert_eq!(found.exits(0).json()["parts"], 2);
    scratch.run("gadgets check found.toml").exits(0);
    scratch.run("gadgets simulate --using wire --claim diode -o none.toml").exits(3).says("ruled out");
    assert!(!scratch.path("none.toml").exists());
}

#[test]
fn hardness_needs_every_link_and_never_says_easy() {
    let scratch = Scratch::with_examples();
    scratch.run("gadgets hardness networks/locking-from-toggles.toml").exits(0).says("PSPACE-hard").says("1812.03592");
    let open = scratch.run("gadgets hardness gadgets/pull-diode.toml --time 1 --format json").exits(3).json();
    assert!(open["conclusion"].is_null());
    let refuted = scratch.run("gadgets hardness kits/broken/slimetrail.toml --format json").exits(1).json();
    assert!(refuted["conclusion"].is_null());
}

#[test]
fn parts_that_are_not_joined_to_the_ports_are_drawn_too() {
    let scratch = Scratch::with_examples();
    let used = "['a', '0.a'], ['b', '0.b']";
    for wires in ["", used, &format!("{used}, ['1.a', '2.b']"), "['a', 'b'], ['0.a', '0.b'], ['1.a', '2.a', '1.c']"] {
        scratch.write("apart.toml", &network("ab", "'wire'", "'diode', '2-toggle', '1-toggle'", wires));
        scratch.run("gadgets show apart.toml -o apart.svg").exits(0);
        assert!(scratch.read("apart.svg").contains("2: 1-toggle"), "{wires}");
    }
}
