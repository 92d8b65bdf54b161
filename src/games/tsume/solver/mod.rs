//! The mate solver. It knows the rules and nothing else.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Strategy, Tsume};
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

/// Decides a [`Tsume`] from the rules alone.
#[derive(Debug)]
pub struct MateSolver;

impl Solver<Tsume> for MateSolver {
    fn solve(tsume: &Tsume, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let mut position = tsume.position().clone();
        let mut history = Vec::new();
        let mut winning = FxHashMap::default();
        let mut path = FxHashSet::from_iter([position.fingerprint()]);
        let mut stack = vec![position.options(meter)?];
        let mut mates = None;
        while let Some(untried) = stack.last_mut() {
            let attacking = position.turn() == position.attacker();
            if mates != Some(attacking)
                && let Some(next) = untried.pop()
            {
                history.push(position.make(next));
                mates = None;
                if path.insert(position.fingerprint()) {
                    stack.push(position.options(meter)?);
                } else {
                    mates = Some(false);
                    position.rewind(&mut history, stack.len() - 1);
                }
                continue;
            }
            mates = mates.or(Some(!attacking));
            stack.pop();
            path.remove(&position.fingerprint());
            if let Some(last) = history.pop() {
                position.unmake(last);
                if mates == Some(true) && !attacking {
                    winning.entry(position.fingerprint()).or_insert(last.played);
                }
            }
        }
        if mates != Some(true) {
            return Ok(Solution::new(Answer::No));
        }
        match Strategy::from_policy(&position, meter, |choice| winning.get(&choice.position.fingerprint()).copied()) {
            Ok(strategy) => Ok(Solution::new(Answer::Yes).with_certificate(strategy)),
            Err(crate::core::Unproven::Exhausted(exhausted)) => Err(exhausted),
            Err(rejected) => unreachable!("{rejected}"),
        }
    }
}
