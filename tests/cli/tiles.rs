//! `gadgets`, as a designer would use it.

use super::{Scratch, listed};

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn every_contract_of_every_set_holds() {
    let checked = Scratch::new().run("gadgets check --format json").exits(0).json();
    for set in listed("gadget_sets") {
        assert!(checked["claims"].as_array().unwrap().iter().any(|claim| claim["set"] == set[..]), "{set}");
    }
}

#[test]
fn every_set_loads_again_after_export_and_can_be_drawn() {
    for set in listed("gadget_sets") {
        let scratch = Scratch::new();
        scratch.run(&format!("gadgets export {set} --out tiles")).exits(0);
        let built_in = scratch.run(&format!("gadgets show {set}")).exits(0).stdout;
        assert_eq!(scratch.run(&format!("gadgets show {set} --tiles tiles")).exits(0).stdout, built_in);
        scratch.run(&format!("gadgets show {set} -o all.svg")).exits(0);
        roxmltree::Document::parse(&scratch.read("all.svg")).unwrap();
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_broken_tile_shows_its_claim_and_its_diff_and_spoils_boards() {
    let scratch = Scratch::new();
    scratch.run("gadgets export iq --out tiles").exits(0);
    let sound = scratch.read("tiles/door.txt");
    scratch.write("tiles/door.txt", &sound.replacen(".F.F.F", ".F...F", 1));
    scratch.run("gadgets check iq --tiles tiles").exits(1).says("door: claim above~below fails").says("+.F...F");
    let checked = scratch.run("gadgets check iq door --tiles tiles --format json").exits(1).json();
    let claim = checked["claims"].as_array().unwrap().iter().find(|claim| claim["claim"] == "above~below").unwrap();
    assert_eq!(claim["counterexample"]["touched"].to_string(), "[[4,7]]");
    scratch.run("gadgets show iq door --tiles tiles").exits(0).says("door: claim ").says("*");
    scratch.run("verify sat-iq --tiles tiles --cases 20 --seed 1").exits(1).says("--tiles tiles");
    scratch.run("gadgets export iq --out tiles").exits(2).says("has been edited");
    scratch.write("tiles/door.txt", &sound);
    scratch.run("gadgets check iq --tiles tiles").exits(0);
    scratch.write("tiles/dor.txt", &sound);
    scratch.run("verify sat-iq --tiles tiles").exits(2).says("dor.txt: no gadget has this name");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_tile_without_claims_inherits_them_and_weaker_claims_are_no_evidence() {
    let scratch = Scratch::new();
    scratch.run("gadgets export ostle --out tiles").exits(0);
    let grid: String = scratch
        .read("tiles/split-white.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| format!("{line}\n"))
        .collect();
    scratch.write("tiles/split-white.txt", &grid.replace("WBWWWWWBW", "W.W.W.W.W"));
    scratch.run("gadgets check ostle split-white --tiles tiles").exits(1).says("split-white: claim ");
    scratch.write("tiles/split-white.txt", &format!("# claims: W0>12\n{}", scratch.read("tiles/split-white.txt")));
    scratch.write("graph.geo", "vertices 3\nstart 0\nedge 0 1\nedge 0 2\n");
    scratch.run("check geography-ostle graph.geo --evidence composed").exits(0);
    scratch.run("check geography-ostle graph.geo --evidence composed --tiles tiles").exits(1).says("split-white");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_dropped_claim_is_named_and_checked_all_the_same() {
    let scratch = Scratch::new();
    scratch.run("gadgets export iq --out tiles").exits(0);
    let check = "gadgets check iq --tiles tiles";
    assert!(!scratch.run(check).exits(0).stdout.contains("dropped"));
    let weaker = scratch.read("tiles/door.txt").replace(" above~below", "");
    scratch.write("tiles/door.txt", &weaker);
    scratch.run(check).exits(0).says("door dropped claims that the construction relies on").says("same: above~below\n");
    assert_eq!(scratch.run(&format!("{check} --format json")).json()["dropped"][0]["claims"][0], "above~below");
    let broken = weaker.replace(" above>3,1=no", "").replace(" above>3,5=no", "").replacen(".F.F.F", ".F...F", 1);
    scratch.write("tiles/door.txt", &broken);
    scratch.run(check).exits(1).says("door: claim above~below fails (with the built-in ports and claims)");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_tile_is_held_to_the_built_in_ports() {
    let scratch = Scratch::new();
    scratch.run("gadgets export ostle --out tiles").exits(0);
    scratch.write("tiles/turn.txt", &scratch.read("tiles/straight.txt"));
    scratch.run("gadgets check ostle turn --tiles tiles").exits(1).says("turn dropped ports").says("same: SE\n");
    scratch.run("gadgets export hamilton --out graphs").exits(0);
    scratch.write("graphs/xor.txt", &scratch.read("graphs/xor.txt").replace("v1", "tail"));
    scratch.run("gadgets check hamilton xor --tiles graphs").exits(1).says("xor: claim ports fails");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_misspelt_key_is_named_in_every_set() {
    for set in listed("gadget_sets") {
        let scratch = Scratch::new();
        let exported = scratch.run(&format!("gadgets export {set} --out tiles")).exits(0).stdout;
        let file = exported.lines().next().unwrap();
        let sound = scratch.read(file);
        let check = format!("gadgets check {set} --tiles tiles");
        for (key, misspelt) in [("claims:", "cliams:"), ("claims:", "claims"), ("ports:", "port:")] {
            scratch.write(file, &sound.replace(key, misspelt));
            scratch.run(&check).exits(2).says(file).says(&format!("`# {key}`"));
        }
    }
    let scratch = Scratch::new();
    scratch.run("gadgets export iq --out tiles").exits(0);
    scratch.write("tiles/door.txt", &scratch.read("tiles/door.txt").replace("format:", "fromat:"));
    scratch.run("gadgets check iq --tiles tiles").exits(0).says("warning: ").says("`# format:`");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_claim_beyond_the_budget_never_passes() {
    Scratch::new().run("gadgets check ostle split-black --nodes 3").exits(3).says("undecided");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn mutation_testing_sorts_every_edit_and_maps_the_tile() {
    let scratch = Scratch::new();
    let result = scratch.run("gadgets mutate iq door --format json").exits(0).json();
    assert_eq!(result["mutants"].as_array().unwrap().len(), 3 * 6 * 8);
    roxmltree::Document::parse(&scratch.read("reductio-out/mutation-iq/door.svg")).unwrap();
    // With its claims about the way through gone, the same edits slip past the contract and are caught on boards.
    scratch.run("gadgets export iq --out tiles").exits(0);
    scratch.write(
        "tiles/door.txt",
        &scratch
            .read("tiles/door.txt")
            .replace(" above>3,1=no", "")
            .replace(" above>3,5=no", "")
            .replace(" above~below", ""),
    );
    scratch.run("gadgets mutate iq door --tiles tiles").exits(1).says("passes its contract, yet a board disagrees");
}
