use crate::core::{Budget, Exhausted, Generate, Goal, Random, Unproven, Verdict, decide};
use crate::games::tsume::Tsume;
use crate::testing::{fixture, fixture_table, parse};

#[test]
fn the_tile_boards_have_their_recorded_answers() {
    for row in fixture_table("shogi/boards.tsv") {
        let tsume: Tsume = fixture(&format!("shogi/{}.sfen", row[0]));
        let expected = if row[1] == "mate" { Verdict::Yes } else { Verdict::No };
        assert_eq!(decide(&tsume, Goal::Answer, &Budget::default()).verdict(), expected, "{}", row[0]);
    }
}

#[test]
fn the_shortest_mate_counts_futile_interpositions_and_works_on_a_huge_board() {
    let shortest = |tsume: Tsume| decide(&tsume, Goal::Shortest, &Budget::default()).value();
    assert_eq!(shortest(parse("4k/2G1n/R4/5/5 b -")), Some(1));
    assert_eq!(shortest(parse("4k/2G1n/R4/5/5 b p")), Some(3));
    assert_eq!(shortest(fixture("shogi/ring.sfen")), Some(205));
}

#[test]
fn a_captured_promoted_lance_checks_from_afar() {
    let for_white = parse("12/12/12/12/12/12/12/9n2/9np1/9n+L1/12/11K w -");
    let files = ["9", "12", "15"].map(|side| fixture::<Tsume>(&format!("faults/captured-lance-{side}.sfen")));
    for tsume in files.iter().chain([&for_white]) {
        assert_eq!(decide(tsume, Goal::Answer, &Budget::default()).verdict(), Verdict::Yes);
    }
    assert_eq!(decide(&for_white, Goal::Shortest, &Budget::default()).value(), Some(3));
}

#[test]
fn endless_checks_are_no_mate() {
    for text in ["3k3/7/7/7/7/7/6R b -", "9/9/9/9/k8/9/9/9/7+B1 b -", "12/12/12/12/12/5k6/12/12/12/12/12/R11 b -"] {
        assert_eq!(decide(&parse::<Tsume>(text), Goal::Answer, &Budget::default()).verdict(), Verdict::No, "{text}");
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
    let mut random = Random::new(1);
    let verdicts: Vec<_> = (0..200)
        .map(|case| {
            decide(&Tsume::generate(&mut random, 1 + case % 14), Goal::Answer, &Budget::default().nodes(10_000))
                .verdict()
        })
        .collect();
    for wanted in [Verdict::Yes, Verdict::No] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == wanted).count() >= 30, "{wanted}");
    }
}
