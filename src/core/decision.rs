//! The one way from an instance to a verdict: solve, then check the certificate.

use std::time::{Duration, Instant};

use super::{Budget, Goal, Meter, Problem, Solution, Solver, Unproven, Verdict};

/// A checked solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision<C> {
    /// The solution, or why there is none. [`Unproven::Rejected`] means a faulty solver.
    pub solution: Result<Solution<C>, Unproven>,
    /// The nodes that the search spent.
    pub nodes: u64,
    /// The time of search and check together.
    pub elapsed: Duration,
}

impl<C> Decision<C> {
    /// Yes, no or unknown.
    pub fn verdict(&self) -> Verdict {
        self.solution.as_ref().map_or(Verdict::Unknown, |solution| solution.answer.into())
    }

    /// The least number of turns or plies, where that is proved.
    pub fn value(&self) -> Option<u64> {
        self.solution.as_ref().ok()?.value
    }

    /// The certificate, which has passed its check.
    pub fn certificate(&self) -> Option<&C> {
        self.solution.as_ref().ok()?.certificate.as_ref()
    }
}

/// Solves `instance` and checks the certificate, if there is one, before the answer is used.
pub fn decide<P: Problem>(instance: &P, goal: Goal, budget: &Budget) -> Decision<P::Certificate> {
    let started = Instant::now();
    let mut meter = budget.start(P::DEFAULT_NODES);
    let solution = P::Solver::solve(instance, goal, &mut meter).map_err(Unproven::from);
    let nodes = meter.nodes();
    // The check has the search's node allowance again, but shares its deadline.
    meter.restart_node_count();
    let solution = solution.and_then(|solution| checked(instance, solution, &mut meter));
    Decision { solution, nodes, elapsed: started.elapsed() }
}

/// [`decide`] as one step of a larger check, on that check's meter.
pub(crate) fn decide_within<P: Problem>(instance: &P, meter: &mut Meter) -> Result<Solution<P::Certificate>, Unproven> {
    checked(instance, P::Solver::solve(instance, Goal::Answer, meter)?, meter)
}

fn checked<P: Problem>(
    instance: &P,
    solution: Solution<P::Certificate>,
    meter: &mut Meter,
) -> Result<Solution<P::Certificate>, Unproven> {
    let Some(certificate) = &solution.certificate else { return Ok(solution) };
    match instance.certify(certificate, meter)? {
        proven if proven == solution.answer => Ok(solution),
        proven => Err(Unproven::Rejected(format!("it proves {proven}, but the solver said {}", solution.answer))),
    }
}
