//! Winning strategies, and their check against every counterplay.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::core::{Answer, Meter, Unproven, decide_within};
use crate::sat::{Cnf, Literal, Qbf, Quantifier, Variable};

/// How one player sets each of its blocks: by the first rule that applies, or all false if none does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    pub(super) player: Quantifier,
    pub(super) rules: Vec<Rule>,
}

/// A move, and when to make it. It looks only at outer variables, so it cannot see the future.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rule {
    /// The quantifier block, counted from 0.
    pub block: usize,
    /// Clauses, counted from 0. The outer variables must have satisfied all (`exists`) or none (`forall`).
    pub when: Vec<usize>,
    /// The block's literals to make true. Its other variables are false.
    pub play: Vec<Literal>,
}

impl Strategy {
    pub(super) fn outline(&self) -> String {
        let player = if self.player == Quantifier::Exists { "existential" } else { "universal" };
        let opening = self.rules.iter().find(|rule| rule.block == 0);
        let opening =
            opening.map(|rule| format!(", which opens with {}", rule.play.iter().join(" "))).unwrap_or_default();
        format!("{}-rule {player} strategy{opening}", self.rules.len())
    }

    /// The strategy wins exactly when no play follows it and ends in the other player's win. That is a SAT
    /// question, whose answer is itself certified.
    pub(super) fn check(&self, qbf: &Qbf, meter: &mut Meter) -> Result<Answer, Unproven> {
        let counterplay = self.counterplay(qbf, meter)?;
        let certificate = decide_within(&counterplay, meter)?.certificate;
        let certificate = certificate.ok_or_else(|| Unproven::rejected("the SAT solver gave no proof"))?;
        let Some(values) = certificate.values() else { return Ok((self.player == Quantifier::Exists).into()) };
        let play = qbf.prefix.iter().map(|(_, variable)| variable.literal(values[variable.index()]));
        Err(Unproven::rejected(format!("the strategy loses the play {}", play.format(" "))))
    }

    fn counterplay(&self, qbf: &Qbf, meter: &mut Meter) -> Result<Cnf, Unproven> {
        let (blocks, depths, clauses) = (qbf.blocks(), qbf.depths(), qbf.matrix.clauses());
        let mut rules_of = vec![Vec::new(); blocks.len()];
        for (number, rule) in self.rules.iter().enumerate() {
            let well_formed = blocks.get(rule.block).is_some_and(|(quantifier, _)| *quantifier == self.player)
                && rule.when.iter().all(|&clause| clause < clauses.len())
                && rule.play.iter().all(|literal| depths.get(literal.variable().index()) == Some(&rule.block));
            if !well_formed {
                return Err(Unproven::rejected(format!(
                    "rule {} names a block, clause or variable that is not its own",
                    number + 1
                )));
            }
            rules_of[rule.block].push(rule);
        }
        let mut circuit = Circuit { variables: depths.len(), clauses: Vec::new() };
        for (depth, (_, variables)) in blocks.iter().enumerate().filter(|(_, block)| block.0 == self.player) {
            let mut satisfied = FxHashMap::default();
            let mut setters: FxHashMap<Literal, Vec<Literal>> = FxHashMap::default();
            let mut earlier_applies = circuit.any([]);
            for rule in &rules_of[depth] {
                meter.charge(1 + rule.when.len() as u64 / 16)?;
                let mut obstacles = vec![earlier_applies];
                for &clause in &rule.when {
                    let outer =
                        clauses[clause].iter().copied().filter(|literal| depths[literal.variable().index()] < depth);
                    let is_satisfied = *satisfied.entry(clause).or_insert_with(|| circuit.any(outer));
                    obstacles.push(if self.player == Quantifier::Exists { !is_satisfied } else { is_satisfied });
                }
                let fires = !circuit.any(obstacles);
                earlier_applies = circuit.any([earlier_applies, fires]);
                rule.play.iter().for_each(|&literal| setters.entry(literal).or_default().push(fires));
            }
            for variable in variables.iter().map(|variable| variable.literal(true)) {
                circuit.define(variable, setters.remove(&variable).unwrap_or_default());
            }
        }
        match self.player {
            Quantifier::ForAll => circuit.clauses.extend_from_slice(clauses),
            Quantifier::Exists => {
                let some_false = clauses.iter().map(|clause| !circuit.any(clause.iter().copied())).collect();
                circuit.clauses.push(some_false);
            }
        }
        Ok(Cnf::new(circuit.variables, circuit.clauses))
    }
}

/// OR gates as clauses. Each gate defines a new or so far free variable, so the gates alone are always satisfiable.
struct Circuit {
    variables: usize,
    clauses: Vec<Vec<Literal>>,
}

impl Circuit {
    fn any(&mut self, inputs: impl IntoIterator<Item = Literal>) -> Literal {
        let output = Variable::from_index(self.variables).literal(true);
        self.variables += 1;
        self.define(output, inputs.into_iter().collect());
        output
    }

    fn define(&mut self, output: Literal, mut inputs: Vec<Literal>) {
        self.clauses.extend(inputs.iter().map(|&input| vec![!input, output]));
        inputs.push(!output);
        self.clauses.push(inputs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_fails, parse, unlimited};

    const COPY: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0";
    const GUESS: &str = "p cnf 2 2\ne 2 0\na 1 0\n1 -2 0\n-1 2 0";

    fn check(formula: &str, player: &str, rules: &str) -> Result<Answer, String> {
        let strategy: Strategy =
            serde_json::from_str(&format!(r#"{{"player":"{player}","rules":[{rules}]}}"#)).unwrap();
        strategy.check(&parse(formula), &mut unlimited()).map_err(|fault| fault.to_string())
    }

    #[test]
    fn winning_strategies_pass() {
        assert_eq!(check(COPY, "exists", r#"{"block":1,"when":[0],"play":[2]}"#), Ok(Answer::Yes));
        assert_eq!(check(GUESS, "forall", r#"{"block":1,"when":[1],"play":[1]}"#), Ok(Answer::No));
    }

    #[test]
    fn the_outline_names_the_player_and_the_opening() {
        let rules = [(2, 3), (0, 1)].map(|(block, variable)| Rule {
            block,
            when: Vec::new(),
            play: vec![Variable::from_index(variable - 1).literal(true)],
        });
        let strategy = Strategy { player: Quantifier::Exists, rules: rules.into() };
        assert_eq!(strategy.outline(), "2-rule existential strategy, which opens with 1");
    }

    #[test]
    fn wrong_strategies_are_rejected_for_their_fault() {
        for (formula, player, rules, fault) in [
            (COPY, "exists", "", "loses the play 1 -2"),
            (COPY, "exists", r#"{"block":1,"when":[],"play":[2]}"#, "loses the play -1 2"),
            (COPY, "exists", r#"{"block":1,"when":[],"play":[]},{"block":1,"when":[0],"play":[2]}"#, "loses"),
            (COPY, "exists", r#"{"block":1,"when":[],"play":[2,-2]}"#, "loses"),
            (COPY, "forall", r#"{"block":0,"when":[],"play":[1]}"#, "loses the play 1 2"),
            (GUESS, "exists", r#"{"block":0,"when":[0],"play":[2]}"#, "loses"),
            (COPY, "exists", r#"{"block":0,"when":[],"play":[-1]}"#, "not its own"),
            (COPY, "exists", r#"{"block":1,"when":[],"play":[-1]}"#, "not its own"),
            (COPY, "exists", r#"{"block":1,"when":[2],"play":[]}"#, "not its own"),
        ] {
            assert_fails(check(formula, player, rules), fault);
        }
    }
}
