//! Checks that the attacker cannot collect the pawns that mate costs.
//!
//! Suppose that he can still win. Each play of his strategy is then a path of runs to a mate. It passes no fork twice,
//! and leaves no more than the spare pawns on the board. A run is *ruled out* once it is known to be on no such path,
//! and is *open* until then. A *need* is a set of runs of which each path has one. The defender has won when some need
//! has no open run.

use std::collections::BTreeMap;
use std::iter::successors;

use itertools::Itertools;

use super::cover::{self, Fork};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::papers::tsume::game::Kind;
use crate::papers::tsume::game::start::Start;
use crate::papers::tsume::game::strategy::{PawnCount, StoredRun};
use crate::search::checker::{self, Referee};
use crate::search::{Key, Step, Turn};

const RUNS_PER_NODE: usize = 64;

pub(super) fn check(start: Start, count: &PawnCount, meter: &mut Meter) -> Result<Answer, Unproven> {
    let PawnCount { runs, steps } = count;
    let (forks, takings) = cover::check(start, runs, meter)?;
    let (mut takers, mut least_price) = (BTreeMap::<_, Vec<_>>::new(), i64::MAX);
    for (number, taking) in takings.iter().enumerate() {
        taking.files.iter().for_each(|&file| takers.entry(file).or_default().push(number));
        let price = taking.files.len() as i64 - taking.gain;
        if price < 0 {
            return Err(Unproven::rejected(format!("road {number} gains a pawn that was not the defender's pawn")));
        } else if forks[runs[number].forks[1]].is_mate() {
            least_price = least_price.min(price);
        }
    }
    let spare = takers.len() as i64 + i64::from(start.hand(start.attacker())[Kind::Pawn]) - least_price;
    let takers = takers.into_values().collect();
    let mut open_runs = OpenRuns { runs, forks, takers, spare, ruled_out: vec![false; runs.len()], line: Vec::new() };
    checker::check(&mut open_runs, Player::Second, &Step::all_of(steps), meter)
}

struct OpenRuns<'a> {
    runs: &'a [StoredRun],
    forks: Vec<Fork>,
    /// The runs that take each pawn.
    takers: Vec<Vec<usize>>,
    spare: i64,
    ruled_out: Vec<bool>,
    /// The runs played, each with what was ruled out before it.
    line: Vec<(usize, Vec<bool>)>,
}

impl OpenRuns<'_> {
    fn here(&self) -> usize {
        self.line.last().map_or(0, |&(run, _)| self.runs[run].forks[1])
    }

    fn open(&self, runs: &[usize]) -> Vec<usize> {
        runs.iter().copied().filter(|&run| !self.ruled_out[run]).collect()
    }

    /// The attacker needs one of his own moves to stay open, and every one of the defender's.
    fn is_lost(&self, fork: usize) -> bool {
        let Fork { is_defenders, exits, .. } = &self.forks[fork];
        let open = exits.iter().filter(|same| same.iter().any(|&run| !self.ruled_out[run])).count();
        if *is_defenders { open < exits.len() } else { open == 0 }
    }

    fn rule_out_dead_ends(&mut self) {
        let (mut is_ahead, mut pending) = (vec![false; self.forks.len()], vec![self.here()]);
        while let Some(fork) = pending.pop() {
            if !std::mem::replace(&mut is_ahead[fork], true) {
                let exits = self.forks[fork].exits.iter().flatten().filter(|&&run| !self.ruled_out[run]);
                pending.extend(exits.map(|&run| self.runs[run].forks[1]));
            }
        }
        let mut is_played = vec![false; self.runs.len()];
        self.line.iter().for_each(|&(run, _)| is_played[run] = true);
        for (run, &StoredRun { forks: [from, to], .. }) in self.runs.iter().enumerate() {
            self.ruled_out[run] |= !is_played[run] && (!is_ahead[from] || self.is_lost(to));
        }
    }

    /// Rules out each choice after which play must come back to it, or go round for ever.
    fn rule_out_circles(&mut self) {
        let exits = self.forks.iter().map(|fork| self.open(&fork.exits.concat())).collect_vec();
        let here = self.here();
        for (fork, open) in exits.iter().enumerate().filter(|&(fork, open)| open.len() > 1 || fork == here) {
            for &run in open {
                let only_exit = |&run: &usize| exits[self.runs[run].forks[1]].iter().copied().exactly_one().ok();
                let ends = successors(Some(run), only_exit).map(|run| self.runs[run].forks[1]);
                self.ruled_out[run] = ends.enumerate().any(|(count, end)| end == fork || count > exits.len());
            }
        }
    }

    /// If all open runs of a need share a fork, rules out that fork's other runs. Says whether each need can still be
    /// met.
    fn meet_needs(&mut self) -> bool {
        let (missed, mut needs): (Vec<_>, Vec<_>) =
            self.takers.iter().map(|all| self.open(all)).partition(Vec::is_empty);
        needs.retain(|_| missed.len() as i64 == self.spare);
        needs.push(self.forks[0].exits.concat());
        let mut is_passed = vec![false; self.forks.len()];
        is_passed[0] = true;
        while let Some(need) = needs.pop().map(|need| self.open(&need)) {
            if need.is_empty() {
                return false;
            }
            for end in [0, 1] {
                let Ok(fork) = need.iter().map(|&run| self.runs[run].forks[end]).all_equal_value() else { continue };
                let fans = [self.forks[fork].exits.concat(), self.forks[fork].entries.clone()];
                fans[end].iter().for_each(|other| self.ruled_out[*other] |= !need.contains(other));
                if !std::mem::replace(&mut is_passed[fork], true) {
                    needs.extend(fans.into_iter().filter(|fan| !fan.is_empty()));
                }
            }
        }
        missed.len() as i64 <= self.spare && !self.is_lost(self.here())
    }
}

impl Referee<usize> for OpenRuns<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        loop {
            meter.charge(1 + (self.runs.len() / RUNS_PER_NODE) as u64)?;
            let before = self.ruled_out.clone();
            self.rule_out_dead_ends();
            self.rule_out_circles();
            if !self.meet_needs() {
                return Ok(Turn::WonBy(Player::Second));
            } else if self.ruled_out == before {
                break;
            }
        }
        let Fork { is_defenders, exits, .. } = &self.forks[self.here()];
        // The defender chooses only a move, so he can count on a run only if that move has no other.
        let runs = exits.iter().map(|same| self.open(same)).filter(|open| !is_defenders || open.len() == 1);
        Ok(Turn::ToMove(Player::first_if(!is_defenders), runs.concat()))
    }

    fn play(&mut self, chosen: usize) {
        let (fork, before) = (self.here(), self.ruled_out.clone());
        self.forks[fork].exits.iter().flatten().for_each(|&run| self.ruled_out[run] = run != chosen);
        self.line.push((chosen, before));
    }

    fn undo(&mut self) {
        if let Some((_, before)) = self.line.pop() {
            self.ruled_out = before;
        }
    }

    fn key(&self) -> Option<Key> {
        None
    }

    fn name(&self, run: usize) -> String {
        format!("road {run}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::{for_all, unlimited};

    /// By every path of runs, with nothing ruled out.
    fn mates(game: &OpenRuns, path: &[usize]) -> bool {
        let passed = path.iter().map(|&run| game.runs[run].forks[1]).collect_vec();
        let fork = &game.forks[passed.last().copied().unwrap_or(0)];
        let missed = game.takers.iter().filter(|takers| !takers.iter().any(|run| path.contains(run))).count();
        let mut outcomes = fork.exits.iter().map(|same| mates(game, &[path, same].concat()));
        passed.iter().all_unique()
            && (!fork.is_mate() || missed as i64 <= game.spare)
            && if fork.is_defenders { outcomes.all(|mate| mate) } else { outcomes.any(|mate| mate) }
    }

    fn mates_by_open_runs(game: &mut OpenRuns) -> bool {
        let Ok(Turn::ToMove(mover, runs)) = game.turn(&[], &mut unlimited()) else { return false };
        let mut outcomes = runs.into_iter().map(|run| {
            game.play(run);
            let outcome = mates_by_open_runs(game);
            game.undo();
            outcome
        });
        if mover == Player::Second { outcomes.all(|mate| mate) } else { outcomes.any(|mate| mate) }
    }

    #[test]
    fn to_rule_out_runs_changes_no_answer() {
        let ends = |random: &mut Random| (0..10).map(|_| [random.below(5), 1 + random.below(5)]).collect_vec();
        for_all(3000, ends, |ends, random| {
            let runs = ends.iter().map(|&forks| StoredRun { forks, after: vec![], moves: vec![] }).collect_vec();
            let at = |fork, end: usize| ends.iter().positions(move |forks| forks[end] == fork);
            let forks = (0..6).map(|fork| Fork {
                is_defenders: fork == 5 || fork > 0 && random.one_in(3),
                exits: at(fork, 0).map(|run| vec![run]).collect(),
                entries: at(fork, 1).collect(),
            });
            let (forks, spare) = (forks.collect(), random.below(3) as i64);
            let takers = (0..3).map(|_| (0..3).map(|_| random.below(10)).collect()).collect();
            let mut game = OpenRuns { runs: &runs, forks, takers, spare, ruled_out: vec![false; 10], line: vec![] };
            assert_eq!(mates(&game, &[]), mates_by_open_runs(&mut game));
            assert_eq!(game.key(), None, "what is ruled out depends on the whole line");
        });
    }
}
