//! Each search on its own, against backward induction over all positions.

use super::*;
use crate::core::{Problem, Random};
use crate::papers::tsume::game::generate::Scatter;
use crate::papers::tsume::game::tests::{SHORT_RANGE, naive_mate_length, of_few_kinds, options};
use crate::papers::tsume::game::{Kind, Setup};
use crate::testing::{fixture, for_instances, unlimited};

/// Runs `compare` on random positions that the naive solver can finish, and requires many of each answer.
fn for_decided_cases(
    cases: u32,
    limit: usize,
    make: impl Fn(&mut Random) -> Tsume,
    compare: impl Fn(&Tsume, Option<u64>),
) {
    let (mut mates, mut escapes) = (0, 0);
    for_instances(cases, make, |tsume| {
        let Ok(length) = naive_mate_length(tsume, limit) else { return };
        compare(tsume, length);
        *if length.is_some() { &mut mates } else { &mut escapes } += 1;
    });
    assert!(mates.min(escapes) >= cases / 15, "{mates} mates and {escapes} escapes");
}

fn assert_proves(tsume: &Tsume, solution: &Solution<Strategy>, length: Option<u64>) {
    assert_eq!(solution.answer, length.is_some().into());
    let proven = solution.certificate.as_ref().map(|strategy| tsume.certify(strategy, &mut unlimited()));
    assert_eq!(proven, Some(Ok(solution.answer)));
}

fn assert_proof_numbers_agree<G: Game>(game: impl Fn() -> G, tsume: &Tsume, length: Option<u64>) {
    let solution = prove(ProofSearch::new(game()), tsume.position(), Goal::Answer, &mut unlimited()).unwrap();
    assert_proves(tsume, &solution, length);
    let shortest = prove(ProofSearch::new(game()), tsume.position(), Goal::Shortest, &mut unlimited()).unwrap();
    assert_proves(tsume, &shortest, length);
    assert_eq!(shortest.value, length);
    assert_eq!(shortest.certificate.as_ref().and_then(Strategy::as_mate).map(|it| it.main_line().len() as u64), length);
}

/// Whether a new search finds mate, with either player to move, if it finishes soon.
pub(super) fn fresh_verdict(geometry: &Geometry, position: &Position) -> Option<bool> {
    if position.turn() == position.attacker() {
        let progress = ProofSearch::new(DenseGame::new(geometry, position)).advance(&mut unlimited(), 100).unwrap();
        return (progress != Progress::Paused).then_some(progress == Progress::Mate);
    }
    let mut position = position.clone();
    let mut verdict = Some(true);
    for reply in options(&mut position) {
        let played = position.make(reply);
        match fresh_verdict(geometry, &position) {
            Some(false) => return Some(false),
            known => verdict = verdict.and(known),
        }
        position.unmake(played);
    }
    verdict
}

/// Small boards, where play often repeats and pieces change hands.
fn cramped(random: &mut Random) -> Tsume {
    let side = random.within(3..=5) as i32;
    let tsume =
        Scatter { side, kinds: &Kind::ALL, radius: 4, pieces: random.within(2..=10), most_in_hand: 2 }.build(random);
    Tsume::new(&Setup { zone: random.below(3) as i32, ..tsume.position().setup() }).unwrap()
}

#[test]
fn proof_numbers_on_the_dense_board_agree_with_the_naive_solver() {
    for_decided_cases(600, 600, cramped, |tsume, length| {
        let geometry = Geometry::new(tsume.position());
        assert_proof_numbers_agree(|| DenseGame::new(&geometry, tsume.position()), tsume, length);
    });
}

#[test]
fn proof_numbers_on_the_sparse_board_agree_with_the_naive_solver() {
    for_decided_cases(150, 600, cramped, |tsume, length| {
        assert_proof_numbers_agree(|| SparseGame::new(tsume.position()), tsume, length);
    });
}

/// The position decides which search runs and what the rules look at, so the choice is under test too.
#[test]
fn the_whole_solver_agrees_with_the_naive_solver_on_few_kinds_of_piece() {
    for_decided_cases(1000, 150, of_few_kinds, assert_whole_solver_agrees);
}

/// Random pieces seldom shut a king in so that only a captured piece can mate him. These cages do, with any piece as prey.
#[test]
fn the_whole_solver_agrees_with_the_naive_solver_on_altered_cages() {
    let cages = ["9", "12", "15"].map(|side| fixture::<Tsume>(&format!("faults/captured-lance-{side}.sfen")));
    let altered = |random: &mut Random| loop {
        let mut setup = cages[random.below(cages.len())].position().setup();
        for _ in 0..random.within(1..=2) {
            let index = random.below(setup.pieces.len());
            setup.pieces[index].1.kind = Kind::ALL[random.below(Kind::ALL.len())];
        }
        if let Ok(tsume) = Tsume::new(&setup) {
            break tsume;
        }
    };
    // A king who gets out leaves too many positions for the naive solver, so escapes are left to the test above.
    let mut mates = 0;
    for_instances(150, altered, |tsume| {
        let Ok(length) = naive_mate_length(tsume, 300) else { return };
        assert_whole_solver_agrees(tsume, length);
        mates += usize::from(length.is_some());
    });
    assert!(mates >= 50, "{mates} mates");
}

fn assert_whole_solver_agrees(tsume: &Tsume, length: Option<u64>) {
    assert_proves(tsume, &MateSolver::solve(tsume, Goal::Answer, &mut unlimited()).unwrap(), length);
    let shortest = MateSolver::solve(tsume, Goal::Shortest, &mut unlimited()).unwrap();
    assert_eq!(shortest.value, length);
}

#[test]
fn the_search_by_runs_agrees_with_the_naive_solver() {
    let short_ranged = |random: &mut Random| {
        let side = random.within(4..=20) as i32;
        Scatter { side, kinds: &SHORT_RANGE, radius: 3, pieces: random.below(25), most_in_hand: 2 }.build(random)
    };
    for_decided_cases(250, 400, short_ranged, assert_runs_agree);
}

/// Corridors with a few faults: long runs that overlap, and lessons that are recalled.
pub(super) fn damaged_corridors(names: &[&str]) -> impl Fn(&mut Random) -> Tsume {
    let boards: Vec<Tsume> = names.iter().map(|name| fixture(&format!("shogi/{name}.sfen"))).collect();
    move |random: &mut Random| loop {
        let mut setup = boards[random.below(boards.len())].position().setup();
        setup.hands[setup.attacker][Kind::Pawn] = random.below(3) as u32;
        for _ in 0..random.below(5) {
            let index = random.below(setup.pieces.len());
            match random.below(3) {
                0 => drop(setup.pieces.swap_remove(index)),
                1 => setup.pieces[index].1.kind = SHORT_RANGE[random.below(SHORT_RANGE.len())],
                _ => setup.pieces.push((setup.pieces[index].0 + (0, 1), setup.pieces[index].1)),
            }
        }
        if let Ok(tsume) = Tsume::new(&setup) {
            break tsume;
        }
    }
}

#[test]
fn the_search_by_runs_agrees_with_the_naive_solver_on_damaged_corridors() {
    for_decided_cases(30, 1500, damaged_corridors(&["two", "ring-toll", "four-defender"]), assert_runs_agree);
}

fn assert_runs_agree(tsume: &Tsume, length: Option<u64>) {
    let mut runs = run_search(tsume.position());
    let solution = match runs.advance(&mut unlimited(), 50_000).unwrap() {
        Some(Player::First) => {
            let policy = |choice: Choice| runs.winning_move(&state_of(choice.position));
            mate(tsume.position(), &mut unlimited(), policy, |_| None).unwrap()
        }
        Some(Player::Second) => no_mate(tsume.position(), runs.playbook()),
        // Depth first, the search may wander far from a short mate. Positions without one are few, so it must finish.
        None => return assert!(length.is_some()),
    };
    assert_proves(tsume, &solution, length);
}
