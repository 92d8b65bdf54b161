//! The purple game, solved by depth-first proof-number search.
//!
//! A node is a position with the solver's moves left, so there are no cycles. A win found for some number of
//! moves holds for more, and a failure for fewer.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Purple;
use super::rules::{After, Position, Variant};
use super::square::{Move, each};
use super::strategy::Strategy;
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

/// Unless the length is asked for, short wins are ruled out only until this many nodes are spent.
const NODES_FOR_LENGTH: u64 = 20_000_000;
const INFINITE: u32 = u32::MAX / 4;

/// The built-in solver of [`Purple`].
#[derive(Debug)]
pub struct ProofNumbers;

impl Solver<Purple> for ProofNumbers {
    fn solve(purple: &Purple, goal: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let (position, limit) = (purple.puzzle.position, purple.puzzle.plies.div_ceil(2));
        let mut search = Search::new(purple.reading.into(), meter);
        let mut ruled_out = 0;
        while ruled_out < limit {
            // Finding a long win is far cheaper than showing that there is no shorter one.
            let moves =
                if goal == Goal::Answer && search.meter.nodes() > NODES_FOR_LENGTH { limit } else { ruled_out + 1 };
            if search.wins(position, moves)? {
                let choose = |position: &Position| search.known.get(&position.key())?.winning_move;
                let strategy = Strategy::collect(&purple.puzzle, search.rules, choose, search.meter)?;
                let solution = Solution::new(Answer::Yes).with_certificate(strategy);
                return Ok(if moves == ruled_out + 1 {
                    solution.with_value(u64::from(2 * moves - 1))
                } else {
                    solution
                });
            }
            ruled_out = moves;
        }
        let fails =
            |position: &Position, moves| search.known.get(&position.key()).is_some_and(|it| moves <= it.fails_in);
        Ok(Strategy::no(&purple.puzzle, search.rules, fails, search.meter))
    }
}

/// The least plies, up to `limit`, in which the solver wins under a reading with one result for each capture.
pub(super) fn least_plies(
    position: Position,
    rules: Variant,
    limit: u8,
    meter: &mut Meter,
) -> Result<Option<u8>, Exhausted> {
    let mut search = Search::new(rules, meter);
    for moves in 1..=limit.div_ceil(2) {
        if search.wins(position, moves)? {
            return Ok(Some(2 * moves - 1));
        }
    }
    Ok(None)
}

/// The work left to show that the side to move succeeds, and that it fails.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Numbers {
    succeed: u32,
    fail: u32,
}

const SUCCEEDS: Numbers = Numbers { succeed: 0, fail: INFINITE };
const FAILS: Numbers = Numbers { succeed: INFINITE, fail: 0 };

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    solver_moves_next: bool,
    /// The solver's moves left.
    moves: u8,
}

/// What is settled of a position with the solver to move.
#[derive(Clone, Copy)]
struct Known {
    fails_in: u8,
    won_in: u8,
    winning_move: Option<Move>,
}

struct Search<'m> {
    rules: Variant,
    known: FxHashMap<u128, Known>,
    numbers: FxHashMap<u128, Numbers>,
    meter: &'m mut Meter,
}

impl Node {
    fn key(&self) -> u128 {
        self.position.key() << 9 | u128::from(self.moves) << 1 | u128::from(self.solver_moves_next)
    }
}

impl<'m> Search<'m> {
    fn new(rules: Variant, meter: &'m mut Meter) -> Self {
        Self { rules, known: FxHashMap::default(), numbers: FxHashMap::default(), meter }
    }

    fn wins(&mut self, position: Position, moves: u8) -> Result<bool, Exhausted> {
        let root = Node { position, solver_moves_next: true, moves };
        Ok(self.look_up(&root) != FAILS
            && self.expand(&root, Numbers { succeed: INFINITE, fail: INFINITE })? == SUCCEEDS)
    }

    /// A lower bound. The enemy need never take the last red, as its pieces border at least two squares. So a win
    /// takes a blue's walk and escape, or the capture of every blue. While a blue is hidden, that means all hidden
    /// pieces, and a revealed red must be left over.
    fn least_moves(&self, position: &Position) -> u8 {
        let escape =
            each(position.blue).map(|square| square.steps_to_exit() + 1).min().filter(|_| self.rules.wins_by_escape);
        let captures = match position.hidden_blues() {
            0 => Some(position.enemy_blue),
            _ => (position.enemy_red != 0).then_some(position.enemy_blue | position.hidden),
        };
        escape.unwrap_or(u8::MAX).min(captures.map_or(u8::MAX, |squares| squares.count_ones().max(1) as u8))
    }

    fn look_up(&self, node: &Node) -> Numbers {
        let needed = self.least_moves(&node.position);
        let Some(spare) = node.moves.checked_sub(needed) else {
            return if node.solver_moves_next { FAILS } else { SUCCEEDS };
        };
        match node.solver_moves_next.then(|| self.known.get(&node.position.key())).flatten() {
            Some(known) if node.moves >= known.won_in => return SUCCEEDS,
            Some(known) if node.moves <= known.fails_in => return FAILS,
            _ => {}
        }
        // A win is harder to show the further off it is, and harder to refute the more moves it can spare.
        let (win, refute) = (u32::from(needed).pow(2), 1 + u32::from(spare));
        let first_guess = if node.solver_moves_next {
            Numbers { succeed: win, fail: refute }
        } else {
            Numbers { succeed: refute, fail: win }
        };
        self.numbers.get(&node.key()).copied().unwrap_or(first_guess)
    }

    /// Each move with the node that it leads to, unless it ends the game; and the child's numbers.
    fn children(&self, node: &Node) -> SmallVec<[(Move, Option<Node>, Numbers); 16]> {
        let (position, is_solver) = (node.position, node.solver_moves_next);
        let child = |played: Move| match if is_solver {
            position.after_solver(played, self.rules)[0]
        } else {
            position.after_enemy(played)
        } {
            After::Open(position) => {
                let next = Node { position, solver_moves_next: !is_solver, moves: node.moves - u8::from(is_solver) };
                (played, Some(next), self.look_up(&next))
            }
            ended => (played, None, if (ended == After::Won) == is_solver { FAILS } else { SUCCEEDS }),
        };
        if is_solver {
            position.solver_moves(self.rules).map(child).collect()
        } else {
            position.enemy_moves(self.rules).map(child).collect()
        }
    }

    /// Searches until one of the node's numbers reaches its threshold. The depth is at most the limit on plies.
    fn expand(&mut self, node: &Node, threshold: Numbers) -> Result<Numbers, Exhausted> {
        let mut children = self.children(node);
        loop {
            self.meter.tick()?;
            let best = (0..children.len()).min_by_key(|&at| children[at].2.fail).expect("a side always has a move");
            let (played, next, child) = children[best];
            // The largest number plus the count of the others: sums count shared positions many times over.
            let open = children.iter().map(|(_, _, child)| child.succeed).filter(|&succeed| succeed > 0);
            let fail = open.clone().max().map_or(0, |largest| (largest + open.count() as u32 - 1).min(INFINITE));
            let numbers = Numbers { succeed: child.fail, fail };
            let Some(next) = next.filter(|_| numbers.succeed < threshold.succeed && numbers.fail < threshold.fail)
            else {
                self.store(node, numbers, played);
                return Ok(numbers);
            };
            let second =
                (0..children.len()).filter(|&at| at != best).map(|at| children[at].2.fail).min().unwrap_or(INFINITE);
            let succeed = (threshold.fail - fail + child.succeed).min(INFINITE);
            let succeed = if threshold.fail == INFINITE { INFINITE } else { succeed };
            children[best].2 = self.expand(&next, Numbers { succeed, fail: threshold.succeed.min(2 * second + 1) })?;
        }
    }

    fn store(&mut self, node: &Node, numbers: Numbers, best: Move) {
        if !node.solver_moves_next || (numbers != SUCCEEDS && numbers != FAILS) {
            self.numbers.insert(node.key(), numbers);
            return;
        }
        self.numbers.remove(&node.key());
        let known =
            self.known.entry(node.position.key()).or_insert(Known { fails_in: 0, won_in: u8::MAX, winning_move: None });
        if numbers == FAILS {
            known.fails_in = known.fails_in.max(node.moves);
        } else if node.moves < known.won_in {
            (known.won_in, known.winning_move) = (node.moves, Some(best));
        }
    }
}
