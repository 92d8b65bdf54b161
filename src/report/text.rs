//! A campaign's report for the terminal.

use std::fmt::Write;

use itertools::{Itertools, chain};

use crate::core::Evidence;
use crate::harness::{Counts, End, Finding, MOST_DISTINCT, Mismatch, Report, Shrinking, Standing, Summary};

/// A longer counterexample is left to its file.
const MAX_QUOTED_LINES: usize = 40;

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

/// A unified diff, whose two sides go by these names.
pub(crate) fn diff([before, after]: [&'static str; 2], old: &str, new: &str) -> String {
    let mut options = diffy::DiffOptions::new();
    options
        .set_context_len(2)
        .set_original_filename(before)
        .set_modified_filename(after)
        .create_patch(old, new)
        .to_string()
}

pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// One row for each reduction, under a heading.
pub(super) fn summary_rows(report: &Report) -> Vec<Vec<String>> {
    let heading = [
        "reduction",
        "cases",
        "distinct",
        "yes",
        "no",
        "undecided",
        "unchecked",
        "skipped",
        "mismatched",
        "saved",
        "evidence",
        "result",
    ];
    let rows = report.reductions.iter().map(|summary| {
        let counts = summary.counts;
        let numbers = [
            counts.yes,
            counts.no,
            counts.undecided,
            counts.unchecked,
            counts.skipped,
            counts.mismatched,
            summary.saved,
        ];
        let start = [summary.name.clone(), counts.cases.to_string(), distinct(summary)];
        chain!(start, numbers.map(|number| number.to_string()), [evidence(summary), result(summary)]).collect()
    });
    [heading.map(str::to_owned).into()].into_iter().chain(rows).collect()
}

pub(super) fn distinct(summary: &Summary) -> String {
    match summary.distinct {
        Some(MOST_DISTINCT) => format!("{MOST_DISTINCT}+"),
        Some(count) => count.to_string(),
        None => "?".to_owned(),
    }
}

fn evidence(summary: &Summary) -> String {
    let counts = summary.evidence.iter().map(|(&evidence, balance)| (evidence, balance.yes + balance.no));
    let described = counts.filter(|&(_, count)| count > 0).map(|(evidence, count)| match evidence {
        Evidence::Solved if summary.outside_solvers.contains(&End::Target) => format!("{count} by the outside solver"),
        _ => format!("{count} {evidence}"),
    });
    described.format(", ").to_string()
}

pub(super) fn result(summary: &Summary) -> String {
    match summary.standing() {
        Standing::Agrees if summary.has_solved_blind() => "agrees".to_owned(),
        Standing::Agrees => "agrees, but nothing was solved blind".to_owned(),
        Standing::Mismatch => "MISMATCH".to_owned(),
        Standing::Inconclusive => format!("inconclusive: {}", summary.shortfall().unwrap_or_default()),
    }
}

/// What the run could have caught.
pub(super) fn reach(summary: &Summary) -> String {
    let largest = summary.largest.iter().map(|(name, most)| format!("{name} {most}")).join(", ");
    let Counts { redrawn, critical, stretched, stretched_undecided, .. } = summary.counts;
    let remarks = [
        summary.distinct.map(|_| format!("{critical} critical, {stretched} stretched")),
        (stretched_undecided > 0).then(|| format!("{stretched_undecided} more stretch cases stayed undecided")),
        (!largest.is_empty()).then(|| format!("largest decided: {largest}")),
        (redrawn > 0).then(|| format!("{redrawn} instances outside the premise were drawn again")),
        summary.small_space.then(|| "there are few instances of this size".to_owned()),
        summary.outside_solvers.contains(&End::Source).then(|| "an outside solver answered for the source".to_owned()),
    ];
    remarks.into_iter().flatten().join("; ")
}

pub(crate) fn warnings(summary: &Summary) -> impl Iterator<Item = String> {
    summary.warnings.iter().map(|warning| format!("warning: {}: {warning}", summary.name))
}

pub(super) fn heading(report: &Report) -> String {
    format!("seed {}{}", report.seed, report.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default())
}

pub(crate) fn render(report: &Report) -> String {
    let reaches = report.reductions.iter().map(|summary| vec![format!("{}:", summary.name), reach(summary)]);
    let reaches = table(&reaches.filter(|row| !row[1].is_empty()).collect_vec());
    let mut text = format!("{}\n{}\n{reaches}", heading(report), table(&summary_rows(report)));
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
    let source = mismatch.stages.first().and_then(|source| source.instance.as_ref()).unwrap_or(&mismatch.instance);
    let instance = quoted(source).unwrap_or_default() + &explanation(&mismatch.stages);
    let original = mismatch.original.as_ref().map(|file| format!("  as found: {file}\n")).unwrap_or_default();
    let Mismatch { reason, replay, .. } = mismatch;
    format!("mismatch in {reason}\n{blame}  {}\n{instance}{original}  replay: {replay}\n", whereabouts(mismatch))
}

fn quoted(text: &str) -> Option<String> {
    (text.lines().count() <= MAX_QUOTED_LINES).then(|| indented(text))
}

/// The images that are short enough to read, and the solutions that were found.
pub(crate) fn explanation(stages: &[Finding]) -> String {
    let image = |end: &Finding| Some(format!("  its image, in {}:\n{}", end.problem, quoted(end.instance.as_ref()?)?));
    let solutions = stages.iter().filter_map(solution).map(|text| format!("  {text}"));
    stages.iter().skip(1).filter_map(image).chain(solutions).collect()
}

pub(super) fn solution(Finding { problem, solution, printed, .. }: &Finding) -> Option<String> {
    let printed = printed.as_ref().map(|text| format!("the outside solver for {problem} printed:\n{}", indented(text)));
    printed.or_else(|| Some(format!("a solution of {problem}:\n{}", indented(solution.as_ref()?))))
}

/// Where a counterexample is saved, and how far it was shrunk.
pub(super) fn whereabouts(Mismatch { file, shrinking, .. }: &Mismatch) -> String {
    match shrinking {
        Shrinking::Done => format!("shrunk to {file}"),
        Shrinking::Flaky => format!("flaky: the same instance does not always disagree; saved as {file}"),
        Shrinking::Interrupted => format!("shrinking was interrupted; the smallest so far is {file}"),
        Shrinking::OutOfTime => format!("shrinking ran out of time (--shrink-time); the smallest so far is {file}"),
    }
}

pub(super) fn problems(summary: &Summary) -> impl Iterator<Item = String> {
    summary.problems.iter().map(|problem| {
        let case = problem.case.map_or("a saved case".to_owned(), |index| format!("case {index}"));
        let state = if problem.failed { "failed" } else { "is undecided" };
        let replay = problem.replay.as_ref().map(|replay| format!("  replay: {replay}\n")).unwrap_or_default();
        format!("{}: {case} {state}: {}\n{replay}", summary.name, problem.reason.replace('\n', "\n    "))
    })
}
