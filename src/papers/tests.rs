//! What holds of the gadget sets of all papers, and the helpers of the sets' own tests.

use super::ostle::tiles as ostle;
use super::tsume::tiles as tsume;
use crate::core::picture::{Ink, Picture};
use crate::core::{Budget, Source};
use crate::gadgets::{Claims, Contract, Finding, Gadgets, Place};
use crate::registry::Registry;
use crate::testing::snapshot;

/// The built-in set after a change to one of its files.
pub(super) fn rewritten<G: Contract>(name: &str, change: impl FnOnce(String) -> String) -> Result<Gadgets<G>, String>
where
    Gadgets<G>: Default,
{
    let set = Gadgets::<G>::default().0;
    let source = Source::new("f", change(set.gadget(name).text()));
    set.with_file(set.index_of(name), &source).map(Gadgets::of).map_err(|error| error.to_string())
}

pub(super) fn replaced<G: Contract + Clone>(name: &str, old: &str, new: &str) -> Result<G, String>
where
    Gadgets<G>: Default,
{
    let set = rewritten::<G>(name, |text| Some(text.replacen(old, new, 1)).filter(|_| text.contains(old)).unwrap())?;
    Ok(set.get(name).clone())
}

/// A line for each claim that is refuted.
pub(super) fn failures(findings: Vec<Finding>) -> String {
    let line = |it: Finding| Some(format!("{}: {}\n", it.claim, it.counterexample()?));
    findings.into_iter().filter_map(line).collect()
}

pub(super) fn faults(gadget: &impl Contract) -> String {
    failures(gadget.check(&Budget::default()))
}

#[test]
fn every_gadget_is_as_recorded_and_keeps_its_contract_alone_and_in_every_pair() {
    for set in Registry::built_in().gadget_sets {
        assert_eq!(set.prove(), Ok(()));
        for gadget in set.gadgets.iter() {
            snapshot(&format!("{}-{}", set.name, gadget.name), &gadget.snapshot(&Budget::default()).unwrap());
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
    for set in Registry::built_in().gadget_sets {
        for (index, gadget) in set.gadgets.iter().enumerate() {
            let header = |gadget: &crate::gadgets::Gadget| gadget.text().replace(&gadget.drawing.to_string(), "");
            for edit in gadget.edits() {
                let drawing = gadget.drawing.edited(&edit);
                assert_ne!(drawing, gadget.drawing, "{}: {}", gadget.name, gadget.drawing.describe(&edit));
                match set.edited(index, &edit) {
                    Ok(mutant) => {
                        let read = &mutant.gadgets[index];
                        assert_eq!((&read.drawing, header(read)), (&drawing, header(gadget)));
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
    let checked = set.first_failure(&set.indices(), Claims::Stated, &Budget::default()).unwrap();
    let found = checked.finding.counterexample().unwrap();
    assert_eq!(found.steps[0].label, "B (-1,10) right");
    assert!(found.touched.contains(&Place::Cell((4, 11))) && !found.touched.contains(&Place::Cell((15, 10))));
    let Picture::Board(board) = found.replay(set.gadget("straight").picture()) else { panic!("a tile is a board") };
    let holes = board.glyphs.iter().filter(|(_, glyph)| glyph.text == "O" && glyph.ink == Ink::Red);
    assert_eq!(holes.map(|&(cell, _)| cell).collect::<Vec<_>>(), [(4, 10)]);
}

#[test]
fn every_game_works_with_proptest_and_quickcheck() {
    use super::games::*;
    macro_rules! each {
        ($($problem:ty),*) => { $(crate::harness::tests::generates_and_shrinks_to_valid_instances::<$problem>();)* };
    }
    each!(Hamilton, Iq, Ostle, Tsume, Geister, Purple, Anpanman);
}
