//! What holds of the gadget sets of all papers.

use super::ostle::tiles as ostle;
use super::tsume::tiles as tsume;
use crate::core::Budget;
use crate::core::picture::{Ink, Picture};
use crate::gadgets::tests::{failures, rewritten};
use crate::gadgets::{Claims, Contract, Edit, Entry, Gadgets, Place, Tiled};
use crate::registry::Registry;
use crate::testing::snapshot;

#[test]
fn every_gadget_is_as_recorded_and_keeps_its_contract_alone_and_in_every_pair() {
    for Tiled { set, .. } in Registry::built_in().gadget_sets {
        assert_eq!(set.prove(), Ok(()));
        for entry in set.entries.iter() {
            snapshot(&format!("{}-{}", set.name, entry.name), &entry.snapshot(&Budget::default()).unwrap());
        }
    }
}

#[test]
fn every_tile_keeps_its_contract_with_a_neighbour_at_every_port() {
    fn check<G: Contract>(set: Gadgets<G>) -> usize {
        let tiles: Vec<_> = set.iter().collect();
        let findings: Vec<_> = tiles.iter().flat_map(|tile| tile.check_among(&tiles, &Budget::default())).collect();
        findings.iter().for_each(|finding| assert_eq!(finding.outcome, Ok(())));
        findings.len()
    }
    assert_eq!((check(Gadgets::<ostle::Tile>::default()), check(Gadgets::<tsume::Tile>::default())), (7, 17));
}

#[test]
fn a_merge_fails_among_wires_of_which_one_is_broken() {
    let set =
        rewritten::<tsume::Tile>("wire_N_E", |text| text.replace(".n..N", "....N").replace("Sn..N", "S...N")).unwrap();
    let findings = set.get("merge_WE_S").check_among(&set.iter().collect::<Vec<_>>(), &Budget::default());
    crate::testing::assert_mentions(&failures(findings), "wire_N_E");
}

#[test]
fn every_mutant_is_written_and_read_again_as_the_same() {
    for Tiled { set, .. } in Registry::built_in().gadget_sets {
        for entry @ Entry { name, .. } in set.entries.iter().map(|entry| &**entry) {
            for Edit { label, change, .. } in set.edits(name) {
                let drawing = entry.drawing.clone().with(change);
                assert_ne!(drawing, entry.drawing, "{name}: {label}");
                match set.redrawn(name, &drawing) {
                    Ok(mutant) => {
                        assert_eq!((&mutant.entry(name).drawing, &mutant.entry(name).header), (&drawing, &entry.header))
                    }
                    Err(error) => assert_eq!(set.name, "hamilton", "only its ports restrict the edges: {error}"),
                }
            }
        }
    }
}

#[test]
fn a_counterexample_replays_on_the_picture() {
    let set = Gadgets::<ostle::Tile>::default().painted("straight", &[((4, 9), '.')]).0;
    let checked = set.first_failure(&set.names(), Claims::Stated, &Budget::default()).unwrap();
    let found = checked.finding.counterexample().unwrap();
    assert_eq!(found.steps[0].label, "B (-1,10) right");
    assert!(found.touched.contains(&Place::Cell((4, 11))) && !found.touched.contains(&Place::Cell((15, 10))));
    let Picture::Board(board) = found.replay(set.entry("straight").picture()) else { panic!("a tile is a board") };
    let holes = board.glyphs.iter().filter(|(_, glyph)| glyph.text == "O" && glyph.ink == Ink::Red);
    assert_eq!(holes.map(|&(cell, _)| cell).collect::<Vec<_>>(), [(4, 10)]);
}
