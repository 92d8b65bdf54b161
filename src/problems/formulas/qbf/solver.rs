//! QBF by clausal abstraction (Janota and Marques-Silva 2015; Rabe and Tentrup 2015).
//!
//! Each quantifier block has its own SAT engine, which proposes moves. All that one block needs to know of the
//! others is which clauses they satisfy. So a won position is summed up by a set of clauses: the existential
//! player wins whenever those are satisfied, the universal player whenever they are not. The loser's engine
//! learns to avoid that set, and the winner's move becomes a rule of its strategy.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::strategy::{Rule, Strategy};
use crate::core::{Exhausted, Goal, Meter, Solution, Solver};
use crate::sat::engine::{Account, Engine};
use crate::sat::{Literal, Qbf, Quantifier, Variable, dpll};

/// The built-in solver of [`Qbf`].
#[derive(Debug)]
pub struct ClausalAbstraction;

impl Solver<Qbf> for ClausalAbstraction {
    fn solve(qbf: &Qbf, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        if let Some(is_true) = (!meter.wants_refutations).then(|| dpll::truth(&qbf.prefix, &qbf.matrix)).flatten() {
            return Ok(Solution::new(is_true.into()));
        }
        let account = Account::new(meter);
        let strategy = Search::new(qbf, &account)?.run()?;
        Ok(Solution::new((strategy.player == Quantifier::Exists).into()).with_certificate(strategy))
    }
}

/// The formula and the play so far.
struct Assignment<'q> {
    clauses: &'q [Vec<Literal>],
    depths: Vec<usize>,
    /// Each variable's index within its block, which is its name in the block's engine.
    places: Vec<usize>,
    values: Vec<bool>,
}

impl Assignment<'_> {
    fn satisfies(&self, clause: usize, at_depth: impl Fn(usize) -> bool) -> bool {
        self.clauses[clause].iter().any(|it| at_depth(self.depths[it.variable().index()]) && it.holds(&self.values))
    }
}

/// A position that `winner` wins for as long as `clauses` stay satisfied (existential) or unsatisfied (universal).
struct Win {
    winner: Quantifier,
    clauses: Vec<usize>,
}

struct Block<'a, 'm> {
    depth: usize,
    player: Quantifier,
    variables: Vec<Variable>,
    engine: Engine<'a, 'm>,
    /// The clauses that the engine knows. The k-th has two variables after the block's own: "the outer blocks
    /// left it as this player wants", then "it is as this player wants after the move".
    watched: Vec<usize>,
    slot_of: FxHashMap<usize, usize>,
}

impl Block<'_, '_> {
    fn helped_from_outside(&self, slot: usize) -> Literal {
        Variable::from_index(self.variables.len() + 2 * slot).literal(true)
    }

    /// The literal that holds only if, after this block's move, `clause` is as this block's player wants it.
    fn achieves(&mut self, clause: usize, play: &Assignment) -> Result<Literal, Exhausted> {
        let slot = *self.slot_of.entry(clause).or_insert(self.watched.len());
        let outside = self.helped_from_outside(slot);
        let achieved = Variable::from_index(outside.variable().index() + 1).literal(true);
        if slot == self.watched.len() {
            self.watched.push(clause);
            let own = play.clauses[clause].iter().filter(|it| play.depths[it.variable().index()] == self.depth);
            let mut own =
                own.map(|it| Variable::from_index(play.places[it.variable().index()]).literal(it.is_positive()));
            match self.player {
                Quantifier::Exists => self.engine.add(own.chain([outside, !achieved]))?,
                Quantifier::ForAll => {
                    self.engine.add([outside, !achieved])?;
                    own.try_for_each(|literal| self.engine.add([!literal, !achieved]))?;
                }
            }
        }
        Ok(achieved)
    }

    /// Demands that one of `clauses` comes out as this block's player wants.
    fn learn(&mut self, clauses: &[usize], play: &Assignment) -> Result<(), Exhausted> {
        let demand: Vec<_> = clauses.iter().map(|&clause| self.achieves(clause, play)).collect::<Result<_, _>>()?;
        self.engine.add(demand)
    }

    /// Makes a move that avoids every known loss, or gives the clauses that leave none.
    fn propose(&mut self, play: &mut Assignment) -> Result<Option<Vec<usize>>, Exhausted> {
        let wants_satisfied = self.player == Quantifier::Exists;
        let unhelped = (0..self.watched.len())
            .filter(|&slot| play.satisfies(self.watched[slot], |depth| depth < self.depth) != wants_satisfied);
        let assumptions: Vec<_> = unhelped.map(|slot| !self.helped_from_outside(slot)).collect();
        if !self.engine.solve(&assumptions)? {
            let failed = self.engine.failed(assumptions)?.into_iter();
            let slots = failed.map(|literal| (literal.variable().index() - self.variables.len()) / 2);
            return Ok(Some(slots.map(|slot| self.watched[slot]).collect()));
        }
        for (variable, value) in self.variables.iter().zip(self.engine.model(self.variables.len())) {
            play.values[variable.index()] = value;
        }
        Ok(None)
    }
}

struct Search<'q, 'a, 'm> {
    play: Assignment<'q>,
    blocks: Vec<Block<'a, 'm>>,
    account: &'a Account<'m>,
    rules: Vec<Rule>,
}

impl<'q, 'a, 'm> Search<'q, 'a, 'm> {
    fn new(qbf: &'q Qbf, account: &'a Account<'m>) -> Result<Self, Exhausted> {
        let count = qbf.prefix.len();
        let (clauses, depths) = (qbf.matrix.clauses(), qbf.depths());
        let mut play = Assignment { clauses, depths, places: vec![0; count], values: vec![false; count] };
        let mut runs = qbf.blocks();
        // Every clause falls due in an existential block, so there must be one, if only an empty one.
        if runs.last().is_none_or(|(quantifier, _)| *quantifier == Quantifier::ForAll) {
            runs.push((Quantifier::Exists, Vec::new()));
        }
        let mut blocks = Vec::new();
        for (depth, (player, variables)) in runs.into_iter().enumerate() {
            account.charge(1)?;
            variables.iter().enumerate().for_each(|(place, variable)| play.places[variable.index()] = place);
            let (engine, watched, slot_of) = (Engine::new(account), Vec::new(), FxHashMap::default());
            blocks.push(Block { depth, player, variables, engine, watched, slot_of });
        }
        let mut search = Self { play, blocks, account, rules: Vec::new() };
        (0..clauses.len()).try_for_each(|clause| search.require(clause))?;
        Ok(search)
    }

    /// Universal reduction: a clause must be satisfied by the block of its last existential literal, since the universal
    /// player can falsify all that comes later. The rules that do so stand first in its strategy.
    fn require(&mut self, clause: usize) -> Result<(), Exhausted> {
        let literals = &self.play.clauses[clause];
        let depth_of = |literal: &Literal| self.play.depths[literal.variable().index()];
        let is_existential = |&depth: &usize| self.blocks[depth].player == Quantifier::Exists;
        let by_variable = literals.iter().sorted_unstable_by_key(|literal| literal.variable());
        let is_tautology = by_variable.tuple_windows().any(|(&one, &next)| one == !next);
        if is_tautology {
            return Ok(());
        }
        let first_existential = usize::from(!is_existential(&0));
        let due = literals.iter().map(depth_of).filter(is_existential).max().unwrap_or(first_existential);
        let later = literals.iter().filter(|literal| depth_of(literal) > due).sorted_by_key(|it| depth_of(it));
        for (block, literals) in &later.chunk_by(|literal| depth_of(literal)) {
            self.rules.push(Rule { block, when: vec![clause], play: literals.map(|&literal| !literal).collect() });
        }
        self.blocks[due].learn(&[clause], &self.play)
    }

    fn run(mut self) -> Result<Strategy, Exhausted> {
        let mut depth = 0;
        loop {
            let mut win = self.descend(&mut depth)?;
            // The blocks above `depth` have all moved. The winner's moves stand; the loser's last one is retried.
            loop {
                let Some(above) = depth.checked_sub(1) else { return Ok(self.into_strategy(win.winner)) };
                depth = above;
                if self.blocks[depth].player != win.winner {
                    self.blocks[depth].learn(&win.clauses, &self.play)?;
                    break;
                }
                self.record(depth, &mut win)?;
            }
        }
    }

    /// Plays on from `depth` until a player has no move left or every clause is satisfied.
    fn descend(&mut self, depth: &mut usize) -> Result<Win, Exhausted> {
        while let Some(block) = self.blocks.get_mut(*depth) {
            if let Some(clauses) = block.propose(&mut self.play)? {
                let winner = if block.player == Quantifier::Exists { Quantifier::ForAll } else { Quantifier::Exists };
                return Ok(Win { winner, clauses });
            }
            *depth += 1;
        }
        Ok(Win { winner: Quantifier::Exists, clauses: (0..self.play.clauses.len()).collect() })
    }

    /// Notes the winning move at `depth`, and restates `win` for the position before it.
    fn record(&mut self, depth: usize, win: &mut Win) -> Result<(), Exhausted> {
        self.account.charge(1 + win.clauses.len() as u64 / 16)?;
        win.clauses.retain(|&clause| !self.play.satisfies(clause, |at| at == depth));
        let variables = &self.blocks[depth].variables;
        if !variables.is_empty() {
            let play = variables.iter().map(|it| it.literal(self.play.values[it.index()])).collect();
            self.rules.push(Rule { block: depth, when: win.clauses.clone(), play });
        }
        Ok(())
    }

    fn into_strategy(mut self, player: Quantifier) -> Strategy {
        self.rules.retain(|rule| self.blocks[rule.block].player == player);
        Strategy { player, rules: self.rules }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Answer, Verdict};
    use crate::testing::{for_instances, mixed, parse, plain, verdict};

    fn evaluate(qbf: &Qbf, fixed: usize, values: &mut [bool]) -> bool {
        let Some(&(quantifier, variable)) = qbf.prefix.get(fixed) else {
            return qbf.matrix.first_false_clause(values).is_none();
        };
        let mut outcomes = [false, true].into_iter().map(|value| {
            values[variable.index()] = value;
            evaluate(qbf, fixed + 1, values)
        });
        if quantifier == Quantifier::Exists { outcomes.any(|won| won) } else { outcomes.all(|won| won) }
    }

    #[test]
    fn agrees_with_full_expansion() {
        let mut true_count = 0;
        for_instances(2000, mixed(1..=10, 4), |qbf: &Qbf| {
            let truth = evaluate(qbf, 0, &mut vec![false; qbf.prefix.len()]);
            assert_eq!(verdict(qbf), Answer::from(truth).into());
            true_count += usize::from(truth);
        });
        assert!((600..1400).contains(&true_count), "{true_count} of 2000 are true");
    }

    /// These are past full expansion, and the check of the strategy is the oracle.
    #[test]
    fn formulas_with_many_blocks_get_a_strategy_that_passes() {
        for_instances(150, plain(12..=30), |qbf: &Qbf| assert_ne!(verdict(qbf), Verdict::Unknown));
    }

    #[test]
    fn too_few_failed_assumptions_do_not_make_a_true_formula_false() {
        let prefix = "p cnf 7 4\ne 1 2 3 0\na 4 0\ne 5 0\na 6 0\ne 7 0\n";
        for clauses in ["7 0\n2 6 0\n1 4 0\n3 -7 0", "-6 3 0\n1 4 0\n7 0\n2 -4 -7 0"] {
            assert_eq!(verdict(&parse::<Qbf>(&format!("{prefix}{clauses}"))), Verdict::Yes, "{clauses}");
        }
    }

    #[test]
    fn the_corner_cases_of_qdimacs() {
        for (text, expected) in [
            ("p cnf 2 2\na 1 0\n1 2 0\n-1 -2 0", Verdict::No),
            ("p cnf 1 1\na 1 0\n1 -1 0", Verdict::Yes),
            ("p cnf 1 1\na 1 0\n1 0", Verdict::No),
            ("p cnf 0 0", Verdict::Yes),
            ("p cnf 0 1\n0", Verdict::No),
        ] {
            assert_eq!(verdict(&parse::<Qbf>(text)), expected, "{text}");
        }
    }
}
