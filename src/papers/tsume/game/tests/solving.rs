use crate::core::{Budget, Exhausted, Goal, Unproven, Verdict, decide};
use crate::papers::tsume::Tsume;
use crate::testing::{fixture, fixture_table, for_instances, parse, plain, shortest, verdict};

#[test]
fn the_tile_boards_have_their_recorded_answers() {
    for row in fixture_table("shogi/boards.tsv") {
        let tsume: Tsume = fixture(&format!("shogi/{}.sfen", row[0]));
        let expected = if row[1] == "mate" { Verdict::Yes } else { Verdict::No };
        assert_eq!(verdict(&tsume), expected, "{}", row[0]);
    }
}

#[test]
fn the_shortest_mate_counts_futile_interpositions_and_works_on_a_huge_board() {
    assert_eq!(shortest(&parse::<Tsume>("4k/2G1n/R4/5/5 b -")), Some(1));
    assert_eq!(shortest(&parse::<Tsume>("4k/2G1n/R4/5/5 b p")), Some(3));
    assert_eq!(shortest(&fixture::<Tsume>("shogi/ring.sfen")), Some(205));
}

#[test]
fn a_captured_promoted_lance_checks_from_afar() {
    let for_white = parse("12/12/12/12/12/12/12/9n2/9np1/9n+L1/12/11K w -");
    let files = ["9", "12", "15"].map(|side| fixture::<Tsume>(&format!("faults/captured-lance-{side}.sfen")));
    for tsume in files.iter().chain([&for_white]) {
        assert_eq!(verdict(tsume), Verdict::Yes);
    }
    assert_eq!(shortest(&for_white), Some(3));
}

#[test]
fn endless_checks_are_no_mate() {
    for text in ["3k3/7/7/7/7/7/6R b -", "9/9/9/9/k8/9/9/9/7+B1 b -", "12/12/12/12/12/5k6/12/12/12/12/12/R11 b -"] {
        assert_eq!(verdict(&parse::<Tsume>(text)), Verdict::No, "{text}");
    }
}

#[test]
fn a_spent_budget_is_unknown() {
    for tsume in [fixture::<Tsume>("shogi/six-no-cycle.sfen"), parse("3k3/7/7/7/7/7/6R b -")] {
        let decision = decide(&tsume, Goal::Answer, &Budget::default().nodes(20));
        assert_eq!(decision.solution.unwrap_err(), Unproven::Exhausted(Exhausted::Nodes));
    }
}

#[test]
fn both_answers_are_common_among_generated_problems() {
    let (budget, mut verdicts) = (Budget::default().nodes(10_000), Vec::new());
    for_instances(200, plain(1..=14), |tsume: &Tsume| verdicts.push(decide(tsume, Goal::Answer, &budget).verdict()));
    for wanted in [Verdict::Yes, Verdict::No] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == wanted).count() >= 30, "{wanted}");
    }
}
