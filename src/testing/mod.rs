//! What the unit tests share.

mod properties;

use std::path::{Path, PathBuf};

pub(crate) use properties::{for_all, for_drawn, for_instances, mixed, plain};

use crate::core::{
    Answer, Budget, Goal, Meter, Player, Problem, Reduced, Reduction, Solution, Solved, Source, Verdict, decide,
};

/// The path of a file under `fixtures/`.
pub(crate) fn fixture_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(relative)
}

/// The instance in a file under `fixtures/`.
pub(crate) fn fixture<P: Problem>(relative: &str) -> P {
    P::read(&Source::open(fixture_path(relative)).unwrap()).unwrap()
}

/// The rows of a tab-separated table under `fixtures/`, without its heading.
pub(crate) fn fixture_table(relative: &str) -> Vec<Vec<String>> {
    let source = Source::open(fixture_path(relative)).unwrap();
    source.lines().skip(1).map(|row| row.split('\t').map(|cell| cell.text().to_owned()).collect()).collect()
}

/// The instance in `text`.
pub(crate) fn parse<P: Problem>(text: &str) -> P {
    P::read(&Source::new("test", text)).unwrap()
}

/// The error that reading `text` gives, as `test:LINE:COLUMN: CAUSE`.
pub(crate) fn read_error<P: Problem>(text: &str) -> String {
    P::read(&Source::new("test", text)).unwrap_err().to_string()
}

/// Checks that the error for each text begins as the table says.
#[track_caller]
pub(crate) fn assert_read_errors<P: Problem>(table: &[(&str, &str)]) {
    for (text, beginning) in table {
        assert!(read_error::<P>(text).starts_with(beginning), "{text:?}: {}", read_error::<P>(text));
    }
}

/// Checks that `instance` is read back from each form in which it can be written.
pub(crate) fn assert_round_trip<P: Problem + PartialEq>(instance: &P) {
    for text in [Some(instance.write()), instance.write_dot()].into_iter().flatten() {
        assert_eq!(&parse::<P>(&text), instance);
    }
}

/// The checked answer, on the default budget.
pub(crate) fn verdict(instance: &impl Problem) -> Verdict {
    decide(instance, Goal::Answer, &Budget::default()).verdict()
}

/// The least number of turns or plies, of an instance that must be decided.
pub(crate) fn shortest(instance: &impl Problem) -> Option<u64> {
    decide(instance, Goal::Shortest, &Budget::default()).solution.unwrap().value
}

/// The solver's certificate, if it gives one.
pub(crate) fn certificate<P: Problem>(instance: &P) -> Option<P::Certificate> {
    decide(instance, Goal::Answer, &Budget::default()).solution.ok()?.certificate
}

/// What `certificate` proves, or its fault.
pub(crate) fn certified<P: Problem>(instance: &P, certificate: &P::Certificate) -> Result<Answer, String> {
    instance.certify(certificate, &mut unlimited()).map_err(|fault| fault.to_string())
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in: {text}");
}

/// Checks that `result` is an error that mentions `cause`.
#[track_caller]
pub(crate) fn assert_fails<T>(result: Result<T, impl ToString>, cause: &str) {
    assert_mentions(&result.err().expect(cause).to_string(), cause);
}

/// Reduces `source`, and checks the size, form and answer of the result. Returns it with that answer.
pub(crate) fn agreed<R: Reduction>(reduction: &R, source: &R::Source) -> (Reduced<R::Target>, Verdict) {
    let (reduced, answer) = (reduction.reduce(source).unwrap(), verdict(source));
    assert!(reduced.target.size() <= reduction.size_bound(source));
    assert_eq!(reduction.inspect(source, &reduced.target), Ok(()));
    assert_eq!(verdict(&reduced.target), answer);
    (reduced, answer)
}

/// Checks that `reduction` changes the answer of `source`, and that its blame mentions `culprit`.
pub(crate) fn assert_blames<R: Reduction>(reduction: &R, source: &R::Source, culprit: &str) {
    let instance = &reduction.reduce(source).unwrap().target;
    let Solution { answer, certificate, .. } = decide(instance, Goal::Answer, &Budget::default()).solution.unwrap();
    assert_ne!(Verdict::from(answer), verdict(source), "{culprit}");
    let solution = Solution { answer, value: None, certificate: certificate.as_ref() };
    assert_mentions(&reduction.blame(source, Solved { instance, solution }, &mut unlimited()).unwrap(), culprit);
}

/// Who wins from position 0, given each position's mover and successors, by the plain least fixpoint.
pub(crate) fn naive_winner(graph: &[(Player, Vec<u32>)]) -> Player {
    let mut won = vec![false; graph.len()];
    loop {
        let before = won.clone();
        for (at, (mover, moves)) in graph.iter().enumerate().rev() {
            let is_won = |&next: &u32| won[next as usize];
            won[at] = if *mover == Player::First { moves.iter().any(is_won) } else { moves.iter().all(is_won) };
        }
        if won == before {
            return Player::first_if(won[0]);
        }
    }
}

/// A meter that never runs out of nodes.
pub(crate) fn unlimited() -> Meter {
    Budget::default().start(u64::MAX)
}

/// Compares `text` with `snapshots/NAME.snap`.
pub(crate) fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
