//! `audit`.

use std::fmt::Write;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::arguments;
use super::context::Context;
use super::output::{Exit, Progress};
use crate::core::{Error, Unproven, write_atomically};
use crate::harness::audit::{Audit, Findings, PaperClaim};
use crate::harness::{Observer, Standing, replay};
use crate::report::text::{indented, table};

#[derive(Default)]
struct Results {
    claims: Vec<Value>,
    figures: Vec<Value>,
    changes: Vec<String>,
    unfinished: Vec<String>,
    record: Vec<String>,
    text: String,
}

pub(super) fn audit(arguments: &arguments::Audit, context: &Context) -> Result<Exit, Error> {
    let all = &context.registry.audits;
    if all.is_empty() {
        return Err(Error::Usage("this program has no papers to audit".to_owned()));
    }
    let named = arguments.papers.iter().map(|name| context.registry.audit(name));
    let papers = if arguments.papers.is_empty() { all.clone() } else { named.try_collect()? };
    let progress = Progress::new("papers", Some(papers.len() as u64));
    let audit = |paper: &Audit| (paper.run)(context.budget);
    let outcomes: Vec<_> = papers.par_iter().map(audit).inspect(|_| progress.case_done()).collect();
    drop(progress);
    let mut results = Results::default();
    for (paper, outcome) in papers.iter().zip(outcomes) {
        let _ = writeln!(results.text, "{} ({})\n", paper.title, paper.name);
        match outcome {
            Ok(findings) => results.add(paper, &findings, &arguments.out.join("audit"))?,
            Err(Unproven::Exhausted(why)) => results.unfinished.push(format!("{}: {why}", paper.name)),
            Err(Unproven::Rejected(fault)) => results.changes.push(format!("{}: {fault}", paper.name)),
        }
    }
    let Results { claims, figures, changes, unfinished, record, text } = results;
    let (standing, verdict) = match (&changes[..], &unfinished[..]) {
        ([], []) => (Standing::Agrees, "Every outcome is as recorded.".to_owned()),
        ([], _) => (Standing::Inconclusive, format!("Not finished: {}", unfinished.join("; "))),
        _ => (Standing::Mismatch, format!("These differ from the recorded outcomes:\n{}", changes.join("\n"))),
    };
    let json = json!({ "claims": claims, "figures": figures, "changes": changes, "unfinished": unfinished });
    context.output.result(json, || format!("{text}{verdict}\n"))?;
    arguments.record.iter().try_for_each(|path| write_atomically(path, record.join("\n") + "\n"))?;
    Ok(standing.into())
}

impl Results {
    fn add(&mut self, paper: &Audit, findings: &Findings, folder: &Path) -> Result<(), Error> {
        findings.claims.iter().try_for_each(|claim| self.add_claim(paper, claim, folder))?;
        if !findings.figures.is_empty() {
            let rows =
                findings.figures.iter().map(|figure| vec![figure.id.clone(), figure.found.clone()]).collect_vec();
            let _ = write!(self.text, "  beyond the paper:\n{}", indented(&table(&rows)));
        }
        self.text.push('\n');
        self.figures.extend(
            findings
                .figures
                .iter()
                .map(|figure| json!({ "paper": paper.name, "id": figure.id, "found": figure.found })),
        );
        self.changes.extend(paper.changes(findings));
        self.record.extend(paper.record(findings));
        Ok(())
    }

    fn add_claim(&mut self, paper: &Audit, claim: &PaperClaim, folder: &Path) -> Result<(), Error> {
        let PaperClaim { id, place, expected, found, reading, witness, outcome } = claim;
        let path = witness.as_ref().map(|witness| folder.join(format!("{}-{id}.{}", paper.name, witness.extension)));
        let saved = witness.as_ref().zip(path.as_ref());
        saved.iter().try_for_each(|(witness, path)| write_atomically(path, &witness.text))?;
        let replay = saved.map(|(witness, path)| replay::command(&witness.command, path));
        let _ = writeln!(self.text, "  {id} ({place}): {}", outcome.name());
        for (label, line) in [
            ("paper", Some(&expected[..])),
            ("reading", *reading),
            ("found", Some(found)),
            ("replay", replay.as_deref()),
        ] {
            if let Some(line) = &line {
                _ = writeln!(self.text, "    {:8} {line}", format!("{label}:"));
            }
        }
        self.claims.push(json!({
            "paper": paper.name, "id": id, "place": place, "outcome": outcome.name(), "expected": expected, "found": found, "reading": reading,
            "witness": path.map(|path| path.display().to_string()), "replay": replay, "shows": witness.as_ref().map(|witness| &witness.shows),
        }));
        Ok(())
    }
}
