//! A campaign's report as JUnit XML: a suite for each reduction, a test for its cases and one for each counterexample.

use std::time::Duration;

use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::escape::printable;
use super::text;
use crate::core::Error;
use crate::harness::{Counts, Report, Standing, Summary};

pub(crate) fn render(report: &Report) -> Result<String, Error> {
    let mut junit = quick_junit::Report::new(format!("reductio verify, {}", text::heading(report)));
    junit.add_test_suites(report.reductions.iter().map(suite));
    junit.set_time(report.reductions.iter().map(|summary| summary.duration).sum());
    written(&junit)
}

/// Checks of gadgets, each with its suite, its name, its outcome and its details.
pub(crate) fn render_checks(checks: &[(String, String, Standing, String)]) -> Result<String, Error> {
    let mut junit = quick_junit::Report::new("reductio gadgets check");
    for name in checks.iter().map(|check| &check.0).unique() {
        let mut suite = TestSuite::new(printable(name));
        for (_, test, standing, details) in checks.iter().filter(|check| check.0 == *name) {
            let kind = if *standing == Standing::Mismatch { NonSuccessKind::Failure } else { NonSuccessKind::Error };
            let fault = (*standing != Standing::Agrees)
                .then(|| faulty(kind, details.lines().next().unwrap_or_default(), details));
            let mut case = TestCase::new(printable(test), fault.unwrap_or_else(TestCaseStatus::success));
            case.set_classname(printable(name));
            suite.add_test_case(case);
        }
        junit.add_test_suite(suite);
    }
    written(&junit)
}

fn written(junit: &quick_junit::Report) -> Result<String, Error> {
    let xml = junit.to_string().map_err(|cause| Error::Usage(format!("cannot write the JUnit report: {cause}")))?;
    // quick-junit always puts `skipped` on `testsuites`, where Jenkins's schema forbids it.
    Ok(xml.replacen(&format!(" skipped=\"{}\"", junit.skipped), "", 1))
}

fn faulty(kind: NonSuccessKind, message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(printable(message)).set_description(printable(details));
    status
}

fn suite(summary: &Summary) -> TestSuite {
    let name = printable(&summary.name);
    let problems: String = text::problems(summary).collect();
    let status = match summary.standing() {
        Standing::Agrees => TestCaseStatus::success(),
        Standing::Inconclusive => faulty(NonSuccessKind::Error, &text::result(summary), &problems),
        Standing::Mismatch => {
            faulty(NonSuccessKind::Failure, &format!("{} new cases disagree", summary.counts.mismatched), &problems)
        }
    };
    let mut cases = TestCase::new("cases", status);
    let Counts { yes, no, undecided, unchecked, skipped, .. } = summary.counts;
    let totals = format!(
        "{} cases, {} distinct: {yes} yes, {no} no, {undecided} undecided, {skipped} skipped; {unchecked} answers unchecked",
        summary.counts.cases,
        text::distinct(summary)
    );
    let output =
        [totals, text::result(summary), text::reach(summary)].into_iter().chain(text::warnings(summary)).join("\n");
    cases.set_time(summary.duration).set_system_out(printable(&output));
    // The time of finding and shrinking a counterexample is part of that of the cases.
    let counterexamples = summary.mismatches.iter().map(|mismatch| {
        let status = faulty(NonSuccessKind::Failure, &mismatch.reason, &text::mismatch(mismatch));
        let mut case = TestCase::new(printable(&mismatch.file), status);
        case.set_time(Duration::ZERO);
        case
    });
    let mut suite = TestSuite::new(name.clone());
    suite.set_time(summary.duration);
    for mut case in [cases].into_iter().chain(counterexamples) {
        case.set_classname(name.clone());
        suite.add_test_case(case);
    }
    suite
}
