//! Checks that the attacker cannot collect the pawns that mate costs.
//!
//! Suppose that he can still win. Each play of his strategy is then a path of roads to a mate. It passes no fork twice,
//! and leaves no more than the spare pawns on the board. A road is *shut* once it is known to be on no such path. Where
//! every road is shut of some set of which each path needs one, the defender has won.

use std::collections::BTreeMap;
use std::iter::successors;

use itertools::Itertools;

use super::cover::{self as roads, Fork};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::papers::tsume::game::strategy::{Road, Shortfall};
use crate::papers::tsume::game::{Kind, Position};
use crate::search::checker::{self, Referee};
use crate::search::{Key, Step, Turn};

const ROADS_PER_NODE: usize = 64;

pub(super) fn check(start: &Position, shortfall: &Shortfall, meter: &mut Meter) -> Result<Answer, Unproven> {
    let Shortfall { roads, steps } = shortfall;
    let (forks, hauls) = roads::check(start, roads, meter)?;
    let (mut takers, mut least_price) = (BTreeMap::<_, Vec<_>>::new(), i64::MAX);
    for (number, haul) in hauls.iter().enumerate() {
        haul.files.iter().for_each(|&file| takers.entry(file).or_default().push(number));
        let price = haul.files.len() as i64 - haul.gain;
        if price < 0 {
            return Err(Unproven::rejected(format!("road {number} gains a pawn that was not the defender's pawn")));
        } else if forks[roads[number].forks[1]].is_mate() {
            least_price = least_price.min(price);
        }
    }
    let spare = takers.len() as i64 + i64::from(start.hand(start.attacker())[Kind::Pawn]) - least_price;
    let takers = takers.into_values().collect();
    let mut paths = Paths { roads, forks, takers, spare, shut: vec![false; roads.len()], line: Vec::new() };
    checker::check(&mut paths, Player::Second, &Step::all_of(steps), meter)
}

struct Paths<'a> {
    roads: &'a [Road],
    forks: Vec<Fork>,
    /// The roads that take each pawn.
    takers: Vec<Vec<usize>>,
    spare: i64,
    shut: Vec<bool>,
    /// The roads played, each with what was shut before it.
    line: Vec<(usize, Vec<bool>)>,
}

impl Paths<'_> {
    fn here(&self) -> usize {
        self.line.last().map_or(0, |&(road, _)| self.roads[road].forks[1])
    }

    fn open(&self, roads: &[usize]) -> Vec<usize> {
        roads.iter().copied().filter(|&road| !self.shut[road]).collect()
    }

    /// The attacker needs one of his own moves to stay open, and every one of the defender's.
    fn is_lost(&self, fork: usize) -> bool {
        let Fork { is_defenders, exits, .. } = &self.forks[fork];
        let open = exits.iter().filter(|same| same.iter().any(|&road| !self.shut[road])).count();
        if *is_defenders { open < exits.len() } else { open == 0 }
    }

    fn shut_dead_ends(&mut self) {
        let (mut is_ahead, mut pending) = (vec![false; self.forks.len()], vec![self.here()]);
        while let Some(fork) = pending.pop() {
            if !std::mem::replace(&mut is_ahead[fork], true) {
                let exits = self.forks[fork].exits.iter().flatten().filter(|&&road| !self.shut[road]);
                pending.extend(exits.map(|&road| self.roads[road].forks[1]));
            }
        }
        let mut is_played = vec![false; self.roads.len()];
        self.line.iter().for_each(|&(road, _)| is_played[road] = true);
        for (road, &Road { forks: [from, to], .. }) in self.roads.iter().enumerate() {
            self.shut[road] |= !is_played[road] && (!is_ahead[from] || self.is_lost(to));
        }
    }

    /// Shuts each choice after which play must come back to it, or go round for ever.
    fn shut_circles(&mut self) {
        let exits = self.forks.iter().map(|fork| self.open(&fork.exits.concat())).collect_vec();
        let here = self.here();
        for (fork, open) in exits.iter().enumerate().filter(|&(fork, open)| open.len() > 1 || fork == here) {
            for &road in open {
                let only_exit = |&road: &usize| exits[self.roads[road].forks[1]].iter().copied().exactly_one().ok();
                let ends = successors(Some(road), only_exit).map(|road| self.roads[road].forks[1]);
                self.shut[road] = ends.enumerate().any(|(count, end)| end == fork || count > exits.len());
            }
        }
    }

    /// Shuts the rivals of the roads that are needed, and says whether each need can still be met.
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
                let Ok(fork) = need.iter().map(|&road| self.roads[road].forks[end]).all_equal_value() else { continue };
                let fans = [self.forks[fork].exits.concat(), self.forks[fork].entries.clone()];
                fans[end].iter().for_each(|rival| self.shut[*rival] |= !need.contains(rival));
                if !std::mem::replace(&mut is_passed[fork], true) {
                    needs.extend(fans.into_iter().filter(|fan| !fan.is_empty()));
                }
            }
        }
        missed.len() as i64 <= self.spare && !self.is_lost(self.here())
    }
}

impl Referee<usize> for Paths<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        loop {
            meter.charge(1 + (self.roads.len() / ROADS_PER_NODE) as u64)?;
            let before = self.shut.clone();
            self.shut_dead_ends();
            self.shut_circles();
            if !self.meet_needs() {
                return Ok(Turn::WonBy(Player::Second));
            } else if self.shut == before {
                break;
            }
        }
        let Fork { is_defenders, exits, .. } = &self.forks[self.here()];
        // The defender chooses only a move, so he can count on a road only if that move has no other.
        let roads = exits.iter().map(|same| self.open(same)).filter(|open| !is_defenders || open.len() == 1);
        Ok(Turn::ToMove(Player::first_if(!is_defenders), roads.concat()))
    }

    fn play(&mut self, chosen: usize) {
        let (fork, before) = (self.here(), self.shut.clone());
        self.forks[fork].exits.iter().flatten().for_each(|&road| self.shut[road] = road != chosen);
        self.line.push((chosen, before));
    }

    fn undo(&mut self) {
        self.line.pop().into_iter().for_each(|(_, before)| self.shut = before);
    }

    fn key(&self) -> Option<Key> {
        None
    }

    fn name(&self, road: usize) -> String {
        format!("road {road}")
    }
}
