use super::*;
use crate::core::{Budget, Goal, Verdict, decide};
use crate::testing::{fixture, fixture_table};

#[test]
fn the_tile_boards_have_their_recorded_answers() {
    for row in fixture_table("shogi/boards.tsv") {
        let tsume: Tsume = fixture(&format!("shogi/{}.sfen", row[0]));
        let expected = if row[1] == "mate" { Verdict::Yes } else { Verdict::No };
        assert_eq!(decide(&tsume, Goal::Answer, &Budget::default()).verdict(), expected, "{}", row[0]);
    }
}
