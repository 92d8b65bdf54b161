//! Instances with their types erased, so that the harness is compiled once for all problems.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::picture::{Picture, Step};
use super::{Answer, Budget, Decision, Draw, Goal, Meter, Problem, Solution, Solver, Unproven, decide};

/// The certificate of some problem. It is only ever handed back to an instance of that problem.
pub(crate) type AnyCertificate = Arc<dyn Any + Send + Sync>;

pub(super) fn certificate_of<P: Problem>(certificate: &AnyCertificate) -> &P::Certificate {
    certificate.downcast_ref().expect("a certificate stays with its problem")
}

/// An instance of some problem.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    value: Arc<dyn AnyInstance>,
    /// The user's name for the problem, if it has none of its own.
    alias: Option<Arc<str>>,
}

impl Instance {
    pub(crate) fn new<P: Draw>(instance: P) -> Self {
        Self { value: Arc::new(instance), alias: None }
    }

    pub(crate) fn named(self, problem: Arc<str>) -> Self {
        Self { alias: Some(problem), ..self }
    }

    pub(crate) fn problem(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.value.problem())
    }

    pub(crate) fn get<P: Problem>(&self) -> &P {
        (&*self.value as &dyn Any).downcast_ref().expect("an instance stays with its problem")
    }
}

impl Deref for Instance {
    type Target = dyn AnyInstance;

    fn deref(&self) -> &Self::Target {
        &*self.value
    }
}

/// [`Problem`] and [`Draw`] as an object.
pub(crate) trait AnyInstance: Any + Debug + Send + Sync {
    fn problem(&self) -> &'static str;
    fn extension(&self) -> &'static str;
    fn default_nodes(&self) -> u64;
    fn text(&self) -> String;
    fn measure(&self) -> u64;
    fn extents(&self) -> Vec<(&'static str, u64)>;
    fn decide(&self, goal: Goal, budget: &Budget) -> Decision<AnyCertificate>;
    /// The solver's answer, unchecked: good enough to choose cases by, and for nothing else.
    fn guess(&self, budget: &Budget) -> Option<Answer>;
    fn dot(&self) -> Option<String>;
    fn check(&self, certificate: &AnyCertificate, meter: &mut Meter) -> Result<Answer, Unproven>;
    fn explanation(&self, certificate: &AnyCertificate) -> Option<String>;
    fn certificate_to_json(&self, certificate: &AnyCertificate) -> serde_json::Result<Box<RawValue>>;
    fn certificate_from_json(&self, json: &RawValue) -> serde_json::Result<AnyCertificate>;
    fn picture(&self) -> Picture;
    fn main_line(&self, certificate: &AnyCertificate) -> Vec<Step>;
}

impl<P: Draw> AnyInstance for P {
    fn problem(&self) -> &'static str {
        P::NAME
    }

    fn extension(&self) -> &'static str {
        P::EXTENSION
    }

    fn default_nodes(&self) -> u64 {
        P::DEFAULT_NODES
    }

    fn text(&self) -> String {
        self.write()
    }

    fn measure(&self) -> u64 {
        self.size()
    }

    fn extents(&self) -> Vec<(&'static str, u64)> {
        self.dimensions()
    }

    fn decide(&self, goal: Goal, budget: &Budget) -> Decision<AnyCertificate> {
        let Decision { solution, nodes, elapsed } = decide(self, goal, budget);
        let solution = solution.map(|Solution { answer, value, certificate }| Solution {
            answer,
            value,
            certificate: certificate.map(|certificate| Arc::new(certificate) as AnyCertificate),
        });
        Decision { solution, nodes, elapsed }
    }

    fn guess(&self, budget: &Budget) -> Option<Answer> {
        let meter = &mut budget.start(P::DEFAULT_NODES).without_refutations();
        P::Solver::solve(self, Goal::Answer, meter).ok().map(|solution| solution.answer)
    }

    fn dot(&self) -> Option<String> {
        self.write_dot()
    }

    fn check(&self, certificate: &AnyCertificate, meter: &mut Meter) -> Result<Answer, Unproven> {
        self.certify(certificate_of::<P>(certificate), meter)
    }

    fn explanation(&self, certificate: &AnyCertificate) -> Option<String> {
        self.explain(certificate_of::<P>(certificate))
    }

    fn certificate_to_json(&self, certificate: &AnyCertificate) -> serde_json::Result<Box<RawValue>> {
        serde_json::value::to_raw_value(certificate_of::<P>(certificate))
    }

    fn certificate_from_json(&self, json: &RawValue) -> serde_json::Result<AnyCertificate> {
        Ok(Arc::new(serde_json::from_str::<P::Certificate>(json.get())?))
    }

    fn picture(&self) -> Picture {
        self.draw()
    }

    fn main_line(&self, certificate: &AnyCertificate) -> Vec<Step> {
        self.steps(certificate_of::<P>(certificate))
    }
}
