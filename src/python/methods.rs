//! The ways in which an author's object says what it asks: `moves`, `encode` or `solve`.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::value::RawValue;

use super::description::{Function, Role, Traits};
use super::script::{Failure, Script};
use crate::core::{Answer, Budget, Count, Exhausted, Goal, Meter, Solution, Unproven, abandon};
use crate::problems::question::{Encoding, Method, Proof, count};
use crate::sat::{Clauses, Variable};

/// An object of the author's.
pub(super) struct Object {
    pub script: Arc<Script>,
    pub role: Role,
    pub traits: Traits,
}

impl std::fmt::Debug for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.traits.name)
    }
}

impl Object {
    pub(super) fn new(script: &Arc<Script>, role: Role, traits: Traits) -> Result<Arc<Self>, Failure> {
        let object = Self { script: Arc::clone(script), role, traits };
        let ways = [Function::Moves, Function::Encode, Function::Solve].into_iter().filter(|&way| object.has(way));
        let fault = match ways.count() {
            0 => "needs one of the methods `moves`, `encode` and `solve`",
            2.. => "has several of the methods `moves`, `encode` and `solve`; rename all but one",
            _ if object.has(Function::Goal) && (object.has(Function::Mover) || object.has(Function::Winner)) => {
                "has `goal`, as a puzzle does, and `mover` or `winner`, as a game does"
            }
            _ => return Ok(Arc::new(object)),
        };
        Err(script.fault(format!("{} {fault}", role.constant())))
    }

    pub(super) fn has(&self, function: Function) -> bool {
        self.traits.methods.contains(&function)
    }

    pub(super) fn ask(&self, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        self.script.ask(function, &format!(",\"of\":\"{}\",{fields}", self.role.constant()), budget)
    }

    pub(super) fn ask_about(&self, function: &str, instance: &str, budget: &Budget) -> Result<String, Failure> {
        self.ask(function, &format!("\"instance\":{instance}"), budget)
    }

    /// What the author's `show` gives. Without one, a string is shown as it is, plain JSON as that, and any other value
    /// as Python writes it.
    pub(super) fn show(&self, json: &str) -> String {
        let is_tagged = self.script.is_hosted() && json.contains("{\"$");
        let shown = (self.has(Function::Show) || is_tagged).then(|| self.ask_about("show", json, &Budget::default()));
        let shown = shown.map(|shown| shown.unwrap_or_else(|failure| abandon(failure.or_abandon())));
        let json = shown.as_deref().unwrap_or(json);
        serde_json::from_str(json).unwrap_or_else(|_| json.to_owned())
    }

    pub(super) fn count(&self, instance: &str, meter: &mut Meter) -> Result<Count, Exhausted> {
        if self.has(Function::Encode) {
            return count(&self.clauses(instance, meter)?, meter);
        }
        let fault = "the claim is parsimonious, so `solve` must give the number of solutions, and not True or False";
        self.solutions(instance, meter)?.map_err(|_| self.script.fault(fault).or_abandon())
    }

    /// The number of solutions, or else the bare answer.
    fn solutions(&self, instance: &str, meter: &Meter) -> Result<Result<Count, bool>, Exhausted> {
        let json = self.ask_about("solve", instance, &meter.budget).map_err(Failure::or_abandon)?;
        let fault =
            || self.script.fault(format!("`solve` must give True, False or a number of solutions, not {json:.60}"));
        json.parse().map(Ok).or_else(|_| json.parse().map(Err)).map_err(|_| fault().or_abandon())
    }

    pub(super) fn clauses(&self, instance: &str, meter: &mut Meter) -> Result<Named, Exhausted> {
        let json = self.ask_about("encode", instance, &meter.budget).map_err(Failure::or_abandon)?;
        let expected = "`encode` must give clauses, which are lists of (name, True or False)";
        let clauses: Vec<Vec<(&RawValue, bool)>> = self.script.parsed(&json, expected).map_err(Failure::or_abandon)?;
        let is_auxiliary = |name: &&str| name.starts_with("\"_") || name.starts_with("[\"_");
        let all = || clauses.iter().flatten().map(|(name, _)| name.get());
        let mut names: IndexSet<&str> = all().filter(|name| !is_auxiliary(name)).collect();
        let counted = names.iter().map(|&name| name.to_owned()).collect();
        names.extend(all().filter(is_auxiliary));
        let variable =
            |name: &RawValue| Variable::from_index(names.get_index_of(name.get()).expect("every name is listed"));
        let clauses =
            clauses.iter().map(|clause| clause.iter().map(|&(name, value)| variable(name).literal(value)).collect());
        Ok(Named { names: counted, cnf: crate::sat::Cnf::new(names.len(), clauses.collect()) })
    }
}

/// The author's clauses. The names that are not auxiliary come first, as JSON.
pub(crate) struct Named {
    pub names: Vec<String>,
    pub cnf: crate::sat::Cnf,
}

/// The clauses are the rules here, so a witness is a whole model of them.
impl Encoding for Named {
    fn encode(&self, clauses: &mut Clauses) -> Result<usize, Exhausted> {
        clauses.variables(self.cnf.variable_count())?;
        self.cnf.clauses().iter().try_for_each(|clause| clauses.add(clause.iter().copied())).map(|()| self.names.len())
    }

    fn witnessed(&self, _: usize) -> usize {
        self.cnf.variable_count()
    }

    fn check(&self, true_variables: &[usize]) -> Result<(), String> {
        let mut values = vec![false; self.cnf.variable_count()];
        for &index in true_variables {
            *values.get_mut(index).ok_or_else(|| format!("there is no variable {index}"))? = true;
        }
        self.cnf.first_false_clause(&values).map_or(Ok(()), |index| Err(format!("clause {} is false", index + 1)))
    }

    fn describe(&self, true_variables: &[usize]) -> String {
        let names = true_variables.iter().filter_map(|&index| self.names.get(index));
        let shown = names.map(|json| serde_json::from_str(json).unwrap_or_else(|_| json.clone())).join(" ");
        if shown.is_empty() { "no name is true".to_owned() } else { format!("true: {shown}") }
    }
}

/// The checker asks for the clauses again, and so notices if they change.
pub(super) struct Encoded<'a>(pub &'a Object, pub &'a str);

impl Method for Encoded<'_> {
    fn solve(&self, goal: Goal, meter: &mut Meter) -> Result<Solution<Proof>, Exhausted> {
        (&self.0.clauses(self.1, meter)? as &dyn Encoding).solve(goal, meter)
    }

    fn certify(&self, proof: &Proof, meter: &mut Meter) -> Result<Answer, Unproven> {
        (&self.0.clauses(self.1, meter)? as &dyn Encoding).certify(proof, meter)
    }

    fn explain(&self, proof: &Proof) -> Option<String> {
        (&self.0.clauses(self.1, &mut Budget::default().start(0)).ok()? as &dyn Encoding).explain(proof)
    }
}

/// The author's word, which nothing checks.
pub(super) struct Solved<'a>(pub &'a Object, pub &'a str);

impl Method for Solved<'_> {
    fn solve(&self, _: Goal, meter: &mut Meter) -> Result<Solution<Proof>, Exhausted> {
        let is_yes = self.0.solutions(self.1, meter)?.map_or_else(|is_yes| is_yes, |count| count > Count::ZERO);
        Ok(Solution::new(is_yes.into()))
    }

    fn certify(&self, _: &Proof, _: &mut Meter) -> Result<Answer, Unproven> {
        Err(Proof::of_another_kind())
    }

    fn explain(&self, _: &Proof) -> Option<String> {
        None
    }
}
