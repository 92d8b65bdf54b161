//! The cheapest set of items that meets every demand, by core-guided MaxSAT (OLL) on batsat.
//!
//! The search assumes that nothing is bought. Each core, a set of such assumptions that cannot all hold, pays its
//! least weight into the lower bound and is replaced by "at most one of these fails". A model under all remaining
//! assumptions costs exactly the lower bound.

use std::cmp::Reverse;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashSet;

use crate::core::{Exhausted, Meter};
use crate::papers::iq::game::lower_bound::{Clause, Step};

/// The conflicts between two looks at the meter.
const CONFLICTS_PER_SLICE: u64 = 2000;

pub(super) struct CheapestCover {
    costs: Vec<u64>,
    /// Buying the first item means buying the second.
    implications: Vec<(usize, usize)>,
    demands: Vec<Vec<usize>>,
    /// The last search. New demands keep its cores valid, but may offer smaller ones, so it is
    /// kept only for as long as its bound can be met.
    search: Option<Search>,
    /// The number of demands that it began with. They are enough for its bound.
    needed: usize,
}

impl CheapestCover {
    pub(super) fn new(costs: Vec<u64>, implications: Vec<(usize, usize)>) -> Self {
        Self { costs, implications, demands: Vec::new(), search: None, needed: 0 }
    }

    /// `items` must not be empty.
    pub(super) fn require_one_of(&mut self, items: Vec<usize>) {
        if let Some(search) = &mut self.search {
            search.demand(&items);
        }
        self.demands.push(items);
    }

    /// For each item, whether a cheapest cover buys it.
    pub(super) fn solve(&mut self, meter: &mut Meter) -> Result<Vec<bool>, Exhausted> {
        if let Some(search) = &mut self.search
            && search.satisfiable(&search.assumptions(), meter)?
        {
            return Ok(search.bought());
        }
        meter.charge((self.costs.len() + self.demands.len()) as u64)?;
        (self.search, self.needed) = (None, self.demands.len());
        let search = self.search.insert(self.new_search(None));
        search.minimise(u64::MAX, meter)?;
        Ok(search.bought())
    }

    /// The demands that make the last cover cost more than `limit`, and the proof: its search again, written down.
    pub(super) fn prove_dearer_than(
        &self,
        limit: u64,
        meter: &mut Meter,
    ) -> Result<(Vec<Clause>, Vec<Step>), Exhausted> {
        let mut search = self.new_search(Some(Vec::new()));
        search.minimise(limit, meter)?;
        let clause = |items: &Vec<usize>| items.iter().map(|&item| number(&search.items[item])).collect();
        let demands = self.demands[..self.needed].iter().map(clause).collect();
        Ok((demands, search.engine.cb_mut().proof.take().unwrap_or_default()))
    }

    fn new_search(&self, proof: Option<Vec<Step>>) -> Search {
        let mut search = Search::new(&self.costs, Slice { proof, ..Slice::default() });
        for &(item, included) in &self.implications {
            search.add([!search.items[item], search.items[included]]);
        }
        self.demands[..self.needed].iter().for_each(|items| search.demand(items));
        search
    }
}

/// A literal as a proof writes it.
fn number(literal: &Lit) -> i32 {
    (literal.var().idx() as i32 + 1) * if literal.sign() { 1 } else { -1 }
}

/// Stops batsat after a slice of conflicts, and writes down what it learns if there is a proof to write.
#[derive(Default)]
struct Slice {
    conflicts: u64,
    proof: Option<Vec<Step>>,
}

impl Callbacks for Slice {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.conflicts += 1;
            if let Some(proof) = &mut self.proof {
                proof.push(Step::Lemma(clause.iter().map(number).collect()));
            }
        }
    }

    fn stop(&self) -> bool {
        self.conflicts >= CONFLICTS_PER_SLICE
    }
}

/// A literal that costs `weight` when true.
struct Penalty {
    literal: Lit,
    weight: u64,
    /// If it says "more than k of a core fail": that counter, which grows when this penalty is in a core.
    counter: Option<Counter>,
}

/// A sequential counter. `row[i]` holds if at least k of the inputs up to `i` do.
struct Counter {
    inputs: Vec<Lit>,
    row: Vec<Option<Lit>>,
    weight: u64,
}

struct Search {
    engine: batsat::Solver<Slice>,
    items: Vec<Lit>,
    penalties: Vec<Penalty>,
}

impl Search {
    fn new(costs: &[u64], slice: Slice) -> Self {
        let engine = batsat::Solver::new(SolverOpts::default(), slice);
        let mut search = Self { engine, items: Vec::new(), penalties: Vec::new() };
        search.items = costs.iter().map(|_| search.fresh()).collect();
        let priced = search.items.iter().zip(costs);
        search.penalties = priced.map(|(&literal, &weight)| Penalty { literal, weight, counter: None }).collect();
        search
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.engine.new_var_default(), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.engine.add_clause_reuse(&mut clause.into_iter().collect());
    }

    fn demand(&mut self, items: &[usize]) {
        self.add(items.iter().map(|&item| self.items[item]).collect::<Vec<_>>());
    }

    fn bought(&self) -> Vec<bool> {
        self.items.iter().map(|&item| self.engine.value_lit(item) == lbool::TRUE).collect()
    }

    /// That no penalty is paid, heaviest first.
    fn assumptions(&self) -> Vec<Lit> {
        let mut penalties: Vec<_> = self.penalties.iter().collect();
        penalties.sort_by_key(|penalty| Reverse(penalty.weight));
        penalties.into_iter().map(|penalty| !penalty.literal).collect()
    }

    fn satisfiable(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool, Exhausted> {
        loop {
            let outcome = self.engine.solve_limited(assumptions);
            meter
                .charge(1 + assumptions.len() as u64 / 16 + 16 * std::mem::take(&mut self.engine.cb_mut().conflicts))?;
            if outcome != lbool::UNDEF {
                return Ok(outcome == lbool::TRUE);
            }
        }
    }

    /// Raises the lower bound until a model meets it, or it is past `limit`.
    fn minimise(&mut self, limit: u64, meter: &mut Meter) -> Result<(), Exhausted> {
        let mut bound = 0;
        while bound <= limit && !self.satisfiable(&self.assumptions(), meter)? {
            let core = self.small_core(meter)?;
            bound += self.relax(&core);
        }
        Ok(())
    }

    /// The last core, as penalty literals, after solving again under it alone for as long as that shortens it.
    fn small_core(&mut self, meter: &mut Meter) -> Result<FxHashSet<Lit>, Exhausted> {
        loop {
            let assumptions: Vec<Lit> = self.engine.unsat_core().iter().map(|&literal| !literal).collect();
            self.satisfiable(&assumptions, meter)?;
            if self.engine.unsat_core().len() >= assumptions.len() {
                return Ok(self.engine.unsat_core().iter().copied().collect());
            }
        }
    }

    /// Returns what the core pays. A proof numbers its variables in the order in which they are made here.
    fn relax(&mut self, core: &FxHashSet<Lit>) -> u64 {
        let members: Vec<usize> =
            (0..self.penalties.len()).filter(|&at| core.contains(&self.penalties[at].literal)).collect();
        let weight =
            members.iter().map(|&at| self.penalties[at].weight).min().expect("buying everything meets all demands");
        let inputs: Vec<Lit> = members.iter().map(|&at| self.penalties[at].literal).collect();
        if let Some(proof) = &mut self.engine.cb_mut().proof {
            proof.push(Step::Core(inputs.iter().map(number).collect()));
        }
        for at in members {
            self.penalties[at].weight -= weight;
            if let Some(counter) = self.penalties[at].counter.take() {
                self.count_one_more(counter);
            }
        }
        let first_row = self.next_row(&inputs, None);
        self.count_one_more(Counter { inputs, row: first_row, weight });
        self.penalties.retain(|penalty| penalty.weight > 0);
        weight
    }

    /// Adds the penalty for one more failure than `counter` has counted so far, if there can be one.
    fn count_one_more(&mut self, counter: Counter) {
        let row = self.next_row(&counter.inputs, Some(&counter.row));
        if let Some(&Some(literal)) = row.last() {
            self.penalties.push(Penalty { literal, weight: counter.weight, counter: Some(Counter { row, ..counter }) });
        }
    }

    fn next_row(&mut self, inputs: &[Lit], previous: Option<&[Option<Lit>]>) -> Vec<Option<Lit>> {
        let mut row: Vec<Option<Lit>> = Vec::with_capacity(inputs.len());
        for (at, &input) in inputs.iter().enumerate() {
            let one_short = previous.and_then(|previous| previous[at.checked_sub(1)?]);
            if previous.is_some() && one_short.is_none() {
                row.push(None);
                continue;
            }
            let reached = self.fresh();
            self.add([Some(!input), one_short.map(|literal| !literal), Some(reached)].into_iter().flatten());
            if let Some(&Some(already)) = row.last() {
                self.add([!already, reached]);
            }
            row.push(Some(reached));
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::{for_all, unlimited};

    #[test]
    fn agrees_with_trying_every_subset() {
        let costs_and_rounds = |random: &mut Random| {
            let count = random.within(2..=10);
            let costs: Vec<_> = (0..count).map(|_| random.within(1..=6) as u64).collect();
            let demand = |random: &mut Random| (0..random.within(2..=4)).map(|_| random.below(count)).collect();
            (costs, [(); 4].map(|()| (0..random.below(8)).map(|_| demand(random)).collect::<Vec<Vec<_>>>()))
        };
        for_all(300, costs_and_rounds, |(costs, rounds), _| {
            let (count, mut cover) = (costs.len(), CheapestCover::new(costs.clone(), vec![(1, 0)]));
            let mut demands = Vec::new();
            for round in rounds {
                round.iter().for_each(|demand| cover.require_one_of(demand.clone()));
                demands.extend(round);
                let price = |set: Vec<bool>| {
                    let valid = (set[0] || !set[1]) && demands.iter().all(|items| items.iter().any(|&item| set[item]));
                    valid.then(|| (0..count).filter(|&item| set[item]).map(|item| costs[item]).sum::<u64>())
                };
                let subsets = (0..1u32 << count).map(|bits| (0..count).map(|item| bits >> item & 1 == 1).collect());
                assert_eq!(price(cover.solve(&mut unlimited()).unwrap()), subsets.filter_map(price).min());
            }
        });
    }
}
