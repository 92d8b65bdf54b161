//! The mate solver. It knows the rules and nothing else.

mod dense;
mod game;
mod numbers;
mod runs;
mod sparse;
mod stock;
#[cfg(test)]
mod tests;
mod tour;

use dense::{DenseGame, Geometry};
use game::{Game, Progress};
use numbers::ProofSearch;
use runs::{run_search, state_of};
use sparse::SparseGame;

use super::strategy::Escape;
use super::{Choice, Hand, Move, Position, Strategy, Tsume};
use crate::core::{Answer, Exhausted, Goal, Meter, Player, Solution, Solver, Unproven};
use crate::search::runs::Playbook;

/// The nodes that the search by runs gets in one turn.
const RUN_TURN: u64 = 1 << 16;
/// The nodes that proof-number search gets in between.
const PROOF_TURN: u64 = 1 << 14;

/// Decides a [`Tsume`] from the rules alone. With [`Goal::Shortest`] the value is the length of
/// the shortest mate in plies, where every legal defence counts, futile interpositions too.
#[derive(Debug)]
pub struct MateSolver;

impl Solver<Tsume> for MateSolver {
    fn solve(tsume: &Tsume, goal: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let start = tsume.position();
        if dense::fits(start) {
            return prove(ProofSearch::new(DenseGame::new(&Geometry::new(start), start)), start, goal, meter);
        }
        let mut proofs = ProofSearch::new(SparseGame::new(start));
        if goal == Goal::Answer && start.sight().is_some() {
            match tour::solve(start, meter) {
                Err(Exhausted::Unsuited | Exhausted::Memory) => {}
                ended => return ended,
            }
            // Long runs suit the search by runs and open boards suit proof numbers, so they take turns.
            let mut runs = run_search(start);
            loop {
                match runs.advance(meter, meter.nodes() + RUN_TURN) {
                    Ok(Some(Player::First)) => {
                        return mate(start, meter, |choice| runs.winning_move(&state_of(choice.position)), |_| None);
                    }
                    Ok(Some(Player::Second)) => return Ok(no_mate(start, runs.playbook())),
                    Ok(None) => {}
                    Err(Exhausted::Memory) => break,
                    Err(exhausted) => return Err(exhausted),
                }
                match proofs.advance(meter, meter.nodes() + PROOF_TURN)? {
                    Progress::Mate => return mate(start, meter, |choice| proofs.best_check(&choice), |_| None),
                    Progress::NoMate => {
                        return Ok(no_mate(start, meter.refutation(|meter| proofs.escape(start, meter))));
                    }
                    Progress::Paused => {}
                }
            }
        }
        prove(proofs, start, goal, meter)
    }
}

fn prove<G: Game>(
    mut search: ProofSearch<G>,
    start: &Position,
    goal: Goal,
    meter: &mut Meter,
) -> Result<Solution<Strategy>, Exhausted> {
    if search.advance(meter, u64::MAX)? != Progress::Mate {
        return Ok(no_mate(start, meter.refutation(|meter| search.escape(start, meter))));
    }
    while goal == Goal::Shortest
        && let Some(plies @ 3..) = search.mate_length()
    {
        search.set_horizon(plies - 2);
        if search.advance(meter, u64::MAX)? != Progress::Mate {
            break;
        }
    }
    // With whole hands the certificate is larger, but its main line is sure to be as long as the value.
    let needed_hand = |position: &Position| search.needed_hand(position).filter(|_| goal == Goal::Answer);
    let solution = mate(start, meter, |choice| search.best_check(&choice), needed_hand)?;
    Ok(match search.mate_length() {
        Some(plies) if goal == Goal::Shortest => solution.with_value(plies.into()),
        _ => solution,
    })
}

/// The answer no. It stands without a certificate if the escape was too large to write out.
fn no_mate(start: &Position, escape: Option<Playbook<Move>>) -> Solution<Strategy> {
    let certificate = escape.map(|book| Strategy::escaping(start, Escape::Playbook(book)));
    Solution { certificate, ..Solution::new(Answer::No) }
}

/// The answer yes, with the strategy that `policy` plays.
fn mate(
    start: &Position,
    meter: &mut Meter,
    policy: impl FnMut(Choice<'_>) -> Option<Move>,
    needed_hand: impl Fn(&Position) -> Option<Hand>,
) -> Result<Solution<Strategy>, Exhausted> {
    let strategy = match Strategy::from_frugal_policy(start, meter, policy, needed_hand) {
        Ok(strategy) => strategy,
        Err(Unproven::Exhausted(exhausted)) => return Err(exhausted),
        // The search was wrong. The checker refuses a strategy without lines, and so reports a faulty solver.
        Err(Unproven::Rejected(_)) => Strategy { side: start.side(), lines: Vec::new(), escape: None },
    };
    Ok(Solution::new(Answer::Yes).with_certificate(strategy))
}
