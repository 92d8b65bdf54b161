//! A campaign's report for the terminal.

use std::fmt::Write;

use itertools::Itertools;

use crate::harness::{Mismatch, Report, Standing, Summary};

/// A longer counterexample is left to its file.
const MAX_QUOTED_LINES: usize = 24;

/// Rows in aligned columns. A cell that is a number stands on the right.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let layout = (0..columns).map(|at| {
        let is_numeric = rows.len() > 1 && column(at).skip(1).all(|cell| cell.parse::<f64>().is_ok());
        (column(at).map(|cell| cell.chars().count()).max().unwrap_or(0), is_numeric)
    });
    let layout = layout.collect_vec();
    let cell = |(text, &(width, is_numeric)): (&String, &(usize, bool))| {
        if is_numeric { format!("{text:>width$}") } else { format!("{text:width$}") }
    };
    rows.iter().map(|row| format!("{}\n", row.iter().zip(&layout).map(cell).join("  ").trim_end())).collect()
}

pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// One row for each reduction, under a heading.
pub(super) fn summary_rows(report: &Report) -> Vec<Vec<String>> {
    let heading =
        ["reduction", "cases", "yes", "no", "undecided", "skipped", "mismatched", "saved", "evidence", "result"];
    let rows = report.reductions.iter().map(|summary| {
        let counts = summary.counts;
        let numbers =
            [counts.cases, counts.yes, counts.no, counts.undecided, counts.skipped, counts.mismatched, summary.saved];
        let used = summary
            .evidence
            .iter()
            .map(|(evidence, balance)| (evidence, balance.yes + balance.no))
            .filter(|&(_, count)| count > 0);
        let evidence = used.map(|(evidence, count)| format!("{count} {evidence}")).join(", ");
        [vec![summary.name.clone()], numbers.map(|number| number.to_string()).into(), vec![evidence, result(summary)]]
            .concat()
    });
    [heading.map(str::to_owned).into()].into_iter().chain(rows).collect()
}

pub(super) fn result(summary: &Summary) -> String {
    match summary.standing() {
        Standing::Agrees => "agrees".to_owned(),
        Standing::Mismatch => "MISMATCH".to_owned(),
        Standing::Inconclusive => format!("inconclusive: {}", summary.shortfall().unwrap_or_default()),
    }
}

pub(super) fn heading(report: &Report) -> String {
    format!("seed {}{}", report.seed, report.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default())
}

pub(crate) fn render(report: &Report) -> String {
    let mut text = format!("{}\n{}", heading(report), table(&summary_rows(report)));
    // With many reductions the counts of parts would bury the table; an unused part is still flagged.
    let lists_parts = report.reductions.len() <= 2;
    for summary in &report.reductions {
        if lists_parts && !summary.parts.is_empty() {
            let counts = summary.parts.iter().map(|(name, count)| vec![name.clone(), count.to_string()]);
            let rows = [vec!["part".to_owned(), "uses".to_owned()]].into_iter().chain(counts).collect_vec();
            let _ = write!(text, "\n{}:\n{}", summary.name, indented(&table(&rows)));
        }
        if summary.unused_parts().next().is_some() {
            let _ =
                writeln!(text, "\n{}: never used, so not tested: {}", summary.name, summary.unused_parts().join(", "));
        }
        for details in summary.mismatches.iter().map(mismatch).chain(problems(summary)) {
            let _ = write!(text, "\n{details}");
        }
    }
    text
}

pub(super) fn mismatch(mismatch: &Mismatch) -> String {
    let blame = mismatch.blame.as_ref().map(|blame| format!("  blame: {blame}\n")).unwrap_or_default();
    let is_short = mismatch.instance.lines().count() <= MAX_QUOTED_LINES;
    let instance = if is_short { indented(&mismatch.instance) } else { String::new() };
    format!(
        "mismatch in {}\n{blame}  shrunk to {}\n{instance}  replay: {}\n",
        mismatch.reason, mismatch.file, mismatch.replay
    )
}

pub(super) fn problems(summary: &Summary) -> impl Iterator<Item = String> {
    summary.problems.iter().map(|problem| {
        let case = problem.case.map_or("a saved case".to_owned(), |index| format!("case {index}"));
        let state = if problem.failed { "failed" } else { "is undecided" };
        let replay = problem.replay.as_ref().map(|replay| format!("  replay: {replay}\n")).unwrap_or_default();
        format!("{}: {case} {state}: {}\n{replay}", summary.name, problem.reason.replace('\n', "\n    "))
    })
}
