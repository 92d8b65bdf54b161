//! The check of a lower bound on a sum of costs, by unit propagation alone.
//!
//! At every step, each plan costs at least `bound` plus the weights of the variables that hold in it. A *core* is a
//! set of such variables of which one must hold. Its least weight moves from each member to the bound, and is owed
//! again for the second member that holds, the third, and so on. New variables count those, one more at a time.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::core::{Exhausted, Meter, Unproven};

/// Literals as in DIMACS.
pub(super) type Clause = Vec<i32>;

/// A clause that follows by unit propagation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Lemma(Clause),
    Core(Clause),
}

/// For some k: `row[i]` says that k of a core's first k + i members hold.
struct Count {
    /// The members from the k-th on.
    members: Clause,
    row: Clause,
    weight: u64,
}

#[derive(Default)]
pub(super) struct LowerBound {
    bound: u64,
    /// By variable, less one.
    weights: Vec<u64>,
    /// By the last variable of its row.
    counts: FxHashMap<i32, Count>,
    clauses: Vec<Clause>,
    /// The clauses that have each literal, and under 0 those that have no other.
    having: FxHashMap<i32, Vec<usize>>,
}

impl LowerBound {
    /// One item, which costs at least the first of these rising costs, with a variable for each of the others.
    pub(super) fn add_price(&mut self, costs: &[u32]) {
        self.bound += u64::from(costs[0]);
        for (level, (lower, higher)) in costs.iter().tuple_windows().enumerate() {
            let variable = self.new_variable(u64::from(higher - lower));
            if level > 0 {
                self.add_clause(vec![-variable, variable - 1]);
            }
        }
    }

    pub(super) fn add_clause(&mut self, clause: Clause) {
        for literal in clause.iter().copied().chain((clause.len() < 2).then_some(0)) {
            self.having.entry(literal).or_default().push(self.clauses.len());
        }
        self.clauses.push(clause);
    }

    /// The bound that the steps prove.
    pub(super) fn after(mut self, steps: &[Step], meter: &mut Meter) -> Result<u64, Unproven> {
        for (number, step) in (1..).zip(steps) {
            let fault = |cause| Err(Unproven::rejected(format!("step {number} {cause}")));
            let (Step::Lemma(clause) | Step::Core(clause)) = step;
            let is_known = |literal: &i32| (1..=self.weights.len()).contains(&(literal.unsigned_abs() as usize));
            if !clause.iter().all(is_known) || !clause.iter().all_unique() {
                return fault("has an unknown or repeated variable");
            } else if !self.implies(clause, meter)? {
                return fault("does not follow by unit propagation");
            }
            match step {
                Step::Lemma(_) => self.add_clause(clause.clone()),
                Step::Core(_) if clause.iter().all(|&member| member > 0) => self.pay(clause),
                Step::Core(_) => return fault("has a negated variable"),
            }
        }
        Ok(self.bound)
    }

    fn implies(&self, clause: &Clause, meter: &mut Meter) -> Result<bool, Exhausted> {
        let (mut false_literals, mut order): (FxHashSet<i32>, _) = (clause.iter().copied().collect(), vec![0]);
        order.extend(clause);
        let mut done = 0;
        while let Some(&literal) = order.get(done) {
            let affected = self.having.get(&literal).map_or(&[][..], Vec::as_slice);
            meter.charge(1 + affected.len() as u64 / 16)?;
            for &index in affected {
                let mut open = self.clauses[index].iter().filter(|it| !false_literals.contains(it));
                match (open.next(), open.next()) {
                    (None, _) => return Ok(true),
                    (Some(&unit), None) => order.extend(false_literals.insert(-unit).then_some(-unit)),
                    _ => {}
                }
            }
            done += 1;
        }
        Ok(false)
    }

    fn pay(&mut self, core: &Clause) {
        let weight = core.iter().map(|&member| self.weights[member as usize - 1]).min().unwrap_or(0);
        self.bound = self.bound.saturating_add(weight);
        for member in core {
            self.weights[*member as usize - 1] -= weight;
            if let Some(count) = self.counts.remove(member) {
                self.owe_one_more(&count);
            }
        }
        let row = self.new_row(core, &[]);
        self.owe_one_more(&Count { members: core.clone(), row, weight });
    }

    fn owe_one_more(&mut self, count: &Count) {
        let members = count.members.iter().skip(1).copied().collect_vec();
        let row = self.new_row(&members, &count.row);
        if let Some(&of_all) = row.last() {
            self.weights[of_all as usize - 1] = count.weight;
            self.counts.insert(of_all, Count { members, row, weight: count.weight });
        }
    }

    /// A count is reached if it was before this member, or if this member holds and the row `below` was reached.
    fn new_row(&mut self, members: &[i32], below: &[i32]) -> Clause {
        let row = members.iter().map(|_| self.new_variable(0)).collect_vec();
        for (at, (&member, &reached)) in members.iter().zip(&row).enumerate() {
            self.add_clause([-member, reached].into_iter().chain(below.get(at).map(|it| -it)).collect());
        }
        row.iter().tuple_windows().for_each(|(before, &reached)| self.add_clause(vec![-before, reached]));
        row
    }

    fn new_variable(&mut self, weight: u64) -> i32 {
        self.weights.push(weight);
        self.weights.len() as i32
    }
}
