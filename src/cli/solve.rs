//! `solve` and `certify`.

use serde_json::json;

use super::arguments::{Certify, Solve};
use super::certificate;
use super::context::Context;
use super::output::{Exit, warn};
use crate::core::{Error, Goal, Source, Unproven, write_atomically};

pub(super) fn solve(arguments: &Solve, context: &Context) -> Result<Exit, Error> {
    let instance = arguments.instance.read(context)?;
    let decision = instance.decide(if arguments.shortest { Goal::Shortest } else { Goal::Answer }, &context.budget);
    let (answer, value, seconds) = (decision.verdict(), decision.value(), decision.elapsed.as_secs_f64());
    let (reason, exit) = match &decision.solution {
        Ok(_) => (None, Exit::Done),
        Err(Unproven::Exhausted(why)) => (Some(why.to_string()), Exit::Inconclusive),
        Err(Unproven::Rejected(fault)) => {
            (Some(format!("the solver's own certificate is rejected: {fault}")), Exit::Refuted)
        }
    };
    let explanation = decision.certificate().and_then(|certificate| instance.explanation(certificate));
    let is_unchecked = decision.solution.is_ok() && decision.certificate().is_none();
    let json = json!({ "answer": answer, "unchecked": is_unchecked, "value": value, "nodes": decision.nodes, "seconds": seconds, "reason": reason, "explanation": explanation });
    context.output.result(json, || {
        let caveat = if is_unchecked { "; unchecked: no certificate fits the budget" } else { "" };
        let effort = format!("{} nodes, {seconds:.3} s{caveat}", decision.nodes);
        let lines =
            [Some(answer.to_string()), value.map(|value| format!("value: {value}")), reason, explanation, Some(effort)];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    })?;
    match (&arguments.certificate, answer.answer().zip(decision.certificate())) {
        (Some(path), Some((answer, proof))) => write_atomically(path, certificate::write(&instance, answer, proof)?)?,
        (Some(path), None) => {
            warn(format!("warning: {} is not written: `{answer}` has no certificate here", path.display()))
        }
        (None, _) => {}
    }
    Ok(exit)
}

pub(super) fn certify(arguments: &Certify, context: &Context) -> Result<Exit, Error> {
    let instance = arguments.instance.read(context)?;
    let (claimed, proof) = certificate::read(&instance, &Source::open(&arguments.certificate)?)?;
    let (outcome, reason, exit) = match instance.check(&proof, &mut context.budget.start(instance.default_nodes())) {
        Ok(proven) if proven == claimed => ("accepted", format!("it proves {proven}"), Exit::Done),
        Ok(proven) => ("rejected", format!("it claims {claimed}, but proves {proven}"), Exit::Refuted),
        Err(Unproven::Rejected(fault)) => ("rejected", fault, Exit::Refuted),
        Err(Unproven::Exhausted(why)) => ("undecided", why.to_string(), Exit::Inconclusive),
    };
    let answer = (exit == Exit::Done).then_some(claimed);
    context.output.result(json!({ "outcome": outcome, "answer": answer, "reason": reason }), || {
        format!("{outcome}: {reason}\n")
    })?;
    Ok(exit)
}
