//! A campaign's report as JUnit XML: a suite for each reduction, a test for its cases and one for each counterexample.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::escape::printable;
use super::text;
use crate::core::Error;
use crate::harness::{Report, Standing, Summary};

pub(crate) fn render(report: &Report) -> Result<String, Error> {
    let mut junit = quick_junit::Report::new(format!("reductio verify, {}", text::heading(report)));
    junit.add_test_suites(report.reductions.iter().map(suite));
    junit.to_string().map_err(|cause| Error::Usage(format!("cannot write the JUnit report: {cause}")))
}

fn suite(summary: &Summary) -> TestSuite {
    let name = printable(&summary.name);
    let faulty = |kind, message: &str, details: &str| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(printable(message)).set_description(printable(details));
        status
    };
    let problems: String = text::problems(summary).collect();
    let status = match summary.standing() {
        Standing::Agrees => TestCaseStatus::success(),
        Standing::Inconclusive => faulty(NonSuccessKind::Error, &text::result(summary), &problems),
        Standing::Mismatch => {
            faulty(NonSuccessKind::Failure, &format!("{} new cases disagree", summary.counts.mismatched), &problems)
        }
    };
    let counts = summary.counts;
    let mut cases = TestCase::new("cases", status);
    let totals = format!(
        "{} cases: {} yes, {} no, {} undecided, {} skipped",
        counts.cases, counts.yes, counts.no, counts.undecided, counts.skipped
    );
    cases.set_time(counts.elapsed).set_system_out(totals);
    let counterexamples = summary.mismatches.iter().map(|mismatch| {
        TestCase::new(
            printable(&mismatch.file),
            faulty(NonSuccessKind::Failure, &mismatch.reason, &text::mismatch(mismatch)),
        )
    });
    let mut suite = TestSuite::new(name.clone());
    for mut case in [cases].into_iter().chain(counterexamples) {
        case.set_classname(name.clone());
        suite.add_test_case(case);
    }
    suite
}
