//! The comparison of verdicts, tested on toy reductions that each go wrong in one way.

use itertools::Itertools;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use quickcheck::{Arbitrary, Gen};

use super::property::{assert_sound, assert_with_proptest, assert_with_quickcheck, instances};
use super::*;
use crate::core::{
    Answer, Budget, Evidence, Exhausted, Generate, Goal, Instance, Meter, Pipeline, Problem, Random, Reduced,
    Reduction, Refusal, Shrink, Solved, Unproven,
};
use crate::sat::{Certificate, Cnf};
use crate::testing::parse;
use crate::{Geography, Qbf};

const TRUE: &str = "p cnf 1 1\n1 0";
const FALSE: &str = "p cnf 1 2\n1 0\n-1 0";

/// SAT to SAT.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Toy {
    Copy,
    DropsLast,
    Refuses,
    Panics,
    PanicsWhenUnsatisfiable,
    Oversized,
    Misshapen,
    FalseClaim,
    EndlessClaim,
    /// The target repeats its clauses until a small budget cannot load them.
    Bloats(Shortcut),
    /// Undoes that, and has a false claim.
    Deflates,
    /// Refuses all but two formulas.
    Fussy,
    /// Takes one formula in three.
    Choosy,
    /// Its generator knows two formulas.
    Monotonous,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shortcut {
    None,
    Carries,
    CarriesNonsense,
    Composes,
    ComposesBadly,
}

impl Toy {
    fn assert_image(self, source: &Cnf, target: &Cnf) {
        assert_eq!(self.reduce(source).unwrap().target.write(), target.write());
    }
}

impl Reduction for Toy {
    type Source = Cnf;
    type Target = Cnf;

    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn reduce(&self, cnf: &Cnf) -> Result<Reduced<Cnf>, Refusal> {
        let all = cnf.clauses();
        let clauses = match self {
            Self::Refuses => return Err(Refusal("never".to_owned())),
            Self::Fussy if ![parse(TRUE), parse(FALSE)].contains(cnf) => return Err(Refusal("too large".to_owned())),
            Self::Choosy if !cnf.size().is_multiple_of(3) => return Err(Refusal("not now".to_owned())),
            Self::Panics => panic!("on purpose"),
            Self::DropsLast => all[..all.len().saturating_sub(1)].to_vec(),
            Self::Bloats(_) => vec![all; 1000].concat(),
            Self::Deflates => all.iter().unique().cloned().collect(),
            _ => all.to_vec(),
        };
        Ok(Cnf::new(cnf.variable_count(), clauses).into())
    }

    fn size_bound(&self, cnf: &Cnf) -> u64 {
        match self {
            Self::Oversized => cnf.size() - 1,
            Self::Bloats(_) => u64::MAX,
            _ => cnf.size(),
        }
    }

    fn generate(&self, random: &mut Random, size: usize) -> Cnf {
        if *self == Self::Monotonous { parse([TRUE, FALSE][random.below(2)]) } else { Cnf::generate(random, size) }
    }

    fn degenerate(&self, random: &mut Random, size: usize) -> Cnf {
        if *self == Self::Monotonous { self.generate(random, size) } else { Cnf::degenerate(random, size) }
    }

    fn inspect(&self, source: &Cnf, target: &Cnf) -> Result<(), Unproven> {
        self.assert_image(source, target);
        if *self == Self::Misshapen { Err(Unproven::rejected("misshapen")) } else { Ok(()) }
    }

    fn examine(&self, source: Solved<Cnf>, _: Solved<Cnf>, _: &mut Meter) -> Result<(), Unproven> {
        match self {
            Self::PanicsWhenUnsatisfiable if source.solution.answer == Answer::No => panic!("on purpose"),
            Self::FalseClaim | Self::Bloats(_) | Self::Deflates => Err(Unproven::rejected("false claim")),
            Self::EndlessClaim => Err(Exhausted::Nodes.into()),
            _ => Ok(()),
        }
    }

    fn offers(&self, evidence: Evidence) -> bool {
        match evidence {
            Evidence::Solved => true,
            Evidence::Certified => matches!(self, Self::Bloats(Shortcut::Carries | Shortcut::CarriesNonsense)),
            Evidence::Composed => matches!(self, Self::Bloats(Shortcut::Composes | Shortcut::ComposesBadly)),
        }
    }

    fn carry(&self, source: Solved<Cnf>, target: &Cnf, _: &mut Meter) -> Result<Option<Certificate>, Unproven> {
        self.assert_image(source.instance, target);
        let model = source.solution.certificate.and_then(Certificate::values);
        Ok(model.map(|model| {
            Certificate::from_values(if *self == Self::Bloats(Shortcut::Carries) { &model } else { &[false] })
        }))
    }

    fn read_back(&self, source: &Cnf, target: &Cnf, _: &mut Meter) -> Result<Cnf, Unproven> {
        self.assert_image(source, target);
        if *self == Self::Bloats(Shortcut::Composes) {
            Ok(source.clone())
        } else {
            Err(Unproven::rejected("stray piece"))
        }
    }

    fn blame(&self, source: &Cnf, target: Solved<Cnf>, _: &mut Meter) -> Option<String> {
        self.assert_image(source, target.instance);
        Some(self.name())
    }
}

fn judge(pipeline: Pipeline) -> Judge {
    Judge::new(pipeline, Budget::default().nodes(200))
}

fn chain(first: Toy, second: Toy) -> Pipeline {
    Pipeline::from(first).then(second).unwrap()
}

fn formula(text: &str) -> Instance {
    Instance::new(parse::<Cnf>(text))
}

fn outcome(pipeline: Pipeline, text: &str) -> String {
    format!("{:?}", judge(pipeline).compare(&formula(text)).outcome)
}

#[test]
fn each_way_of_going_wrong_has_its_outcome() {
    for (toy, text, expected) in [
        (Toy::Copy, TRUE, "Agree(Yes, Solved)"),
        (Toy::Copy, FALSE, "Agree(No, Solved)"),
        (Toy::DropsLast, FALSE, r#"Mismatch("DropsLast: sat: no, but sat: yes")"#),
        (Toy::Refuses, TRUE, r#"Refused("never")"#),
        (Toy::Panics, TRUE, r#"Failed("panicked: on purpose")"#),
        (Toy::Oversized, TRUE, r#"Mismatch("Oversized: the target has size 3, over the declared bound of 2")"#),
        (Toy::Misshapen, TRUE, r#"Mismatch("Misshapen: misshapen")"#),
        (Toy::FalseClaim, FALSE, r#"Mismatch("FalseClaim: false claim")"#),
        (Toy::EndlessClaim, TRUE, r#"Undecided("EndlessClaim: the node budget is spent")"#),
        (Toy::Bloats(Shortcut::None), FALSE, r#"Undecided("Bloats(None): the node budget is spent")"#),
        (Toy::Bloats(Shortcut::Carries), TRUE, "Agree(Yes, Certified)"),
        (Toy::Bloats(Shortcut::Carries), FALSE, r#"Undecided("Bloats(Carries): the node budget is spent")"#),
        (
            Toy::Bloats(Shortcut::CarriesNonsense),
            TRUE,
            r#"Mismatch("Bloats(CarriesNonsense): the strategy carried over from the source: clause 1 is false")"#,
        ),
        (Toy::Bloats(Shortcut::Composes), FALSE, "Agree(No, Composed)"),
        (Toy::Bloats(Shortcut::ComposesBadly), TRUE, r#"Mismatch("Bloats(ComposesBadly): stray piece")"#),
    ] {
        assert_eq!(outcome(Pipeline::from(toy), text), expected);
    }
}

#[test]
fn an_unknown_source_never_agrees() {
    for toy in [Toy::Copy, Toy::Bloats(Shortcut::Composes), Toy::Bloats(Shortcut::Carries)] {
        let outcome = compare(&toy, &parse(TRUE), &Budget::default().nodes(0));
        assert_eq!(outcome.reason(), Some("sat: the node budget is spent"));
        assert!(matches!(outcome, Outcome::Undecided(_)));
    }
}

#[test]
fn demanded_evidence_is_the_only_kind_used() {
    let with = |toy, evidence, text| {
        judge(Pipeline::from(toy)).demanding(Some(evidence)).map(|judge| judge.compare(&formula(text)).outcome)
    };
    assert!(matches!(with(Toy::Bloats(Shortcut::Composes), Evidence::Solved, TRUE), Ok(Outcome::Undecided(_))));
    let no_certificate = with(Toy::Bloats(Shortcut::Carries), Evidence::Certified, FALSE).unwrap();
    assert_eq!(
        no_certificate,
        Outcome::Undecided("Bloats(Carries): no certificate carries over for this answer".to_owned())
    );
    assert!(with(Toy::Copy, Evidence::Composed, TRUE).is_err());
}

#[test]
fn a_chain_blames_its_first_faulty_stage_and_counts_its_weakest_evidence() {
    assert!(outcome(chain(Toy::Copy, Toy::DropsLast), FALSE).starts_with(r#"Mismatch("DropsLast:"#));
    assert!(outcome(chain(Toy::DropsLast, Toy::Misshapen), FALSE).starts_with(r#"Mismatch("DropsLast:"#));
    assert!(outcome(chain(Toy::Copy, Toy::Refuses), TRUE).starts_with(r#"Failed("Refuses refuses"#));
    assert!(outcome(chain(Toy::DropsLast, Toy::Refuses), FALSE).starts_with(r#"Mismatch("DropsLast:"#));
    let composes = Toy::Bloats(Shortcut::Composes);
    let demanding =
        |evidence, first| judge(chain(first, composes)).demanding(Some(evidence)).unwrap().compare(&formula(TRUE));
    assert_eq!(demanding(Evidence::Composed, Toy::Copy).outcome, Outcome::Agree(Answer::Yes, Evidence::Composed));
    assert_eq!(demanding(Evidence::Solved, composes).links[1].verdict().answer(), None);
    let flipping = judge(chain(Toy::Copy, Toy::DropsLast));
    assert_eq!(flipping.blame(&flipping.compare(&formula(FALSE))).as_deref(), Some("DropsLast"));
    assert_eq!(flipping.blame(&flipping.compare(&formula(TRUE))), None);
}

#[test]
fn further_claims_are_examined_only_between_solved_instances() {
    assert_eq!(outcome(chain(Toy::Copy, Toy::Deflates), TRUE), r#"Mismatch("Deflates: false claim")"#);
    for (shortcut, expected) in
        [(Shortcut::Carries, "Agree(Yes, Certified)"), (Shortcut::Composes, "Agree(Yes, Composed)")]
    {
        assert_eq!(outcome(chain(Toy::Bloats(shortcut), Toy::Deflates), TRUE), expected);
    }
}

#[test]
fn an_answer_without_a_certificate_is_counted_and_called_unchecked() {
    let compared = |toy| judge(Pipeline::from(toy)).compare(&formula(FALSE));
    assert_eq!(compared(Toy::Copy).unchecked_answers(), 0);
    let composed = compared(Toy::Bloats(Shortcut::Composes));
    assert_eq!((composed.unchecked_answers(), composed.links[1].describe()), (1, "sat: no (unchecked)".to_owned()));
}

#[test]
fn a_comparison_keeps_what_its_solvers_found() {
    for (text, description) in [(TRUE, "sat: yes in 7"), (FALSE, "sat: no with value 7")] {
        let judge = judge(Pipeline::from(Toy::Copy));
        let Comparison { nodes, mut links, .. } = judge.compare(&formula(text));
        assert_eq!(nodes, 2 * formula(text).decide(Goal::Answer, &judge.budget).nodes);
        assert!(nodes > 0 && links.iter().all(|link| link.certificate().is_some()));
        links[0].solution = links[0].solution.take().map(|solution| solution.with_value(7));
        assert_eq!(links[0].describe(), description);
    }
}

fn campaign(toy: Toy, shard: Option<Shard>) -> Summary {
    Campaign { shard, length: Length::Cases(60), ..Campaign::new(toy, 5) }.summarise(&()).unwrap()
}

#[test]
fn a_panic_spoils_only_its_own_case() {
    // Failures change the sizes that a random campaign draws, so the counts are compared on a fixed list of cases.
    let all = |toy| {
        let mut campaign = Campaign::new(toy, 5).until(None, None).size(1).unwrap();
        campaign.cases.origin = Origin::Exhaustive;
        campaign.summarise(&()).unwrap()
    };
    let (summary, Counts { yes, no, .. }) = (all(Toy::PanicsWhenUnsatisfiable), all(Toy::Copy).counts);
    assert_eq!((summary.counts.yes, summary.counts.failed, summary.standing()), (yes, no, Standing::Inconclusive));
    let problems = campaign(Toy::PanicsWhenUnsatisfiable, None).problems;
    assert_eq!(problems.iter().map(|problem| problem.case).collect::<Vec<_>>(), [Some(1), Some(3), Some(5)]);
}

#[test]
fn a_mismatch_is_shrunk_until_no_step_keeps_it() {
    let summary = campaign(Toy::DropsLast, None);
    assert_eq!(summary.standing(), Standing::Mismatch);
    for mismatch in &summary.mismatches {
        let is_mismatch = |cnf: Cnf| matches!(compare(&Toy::DropsLast, &cnf, &Budget::default()), Outcome::Mismatch(_));
        let smallest: Cnf = parse(&mismatch.instance);
        assert!(!Shrink::shrink(&smallest).any(is_mismatch) && is_mismatch(smallest));
    }
}

#[test]
fn a_refused_instance_is_drawn_again() {
    let counts = campaign(Toy::Choosy, None).counts;
    assert_eq!((counts.yes + counts.no, counts.skipped), (60, 0));
    assert!(counts.redrawn > 60 && counts.yes.min(counts.no) >= 23);
}

#[test]
fn instances_are_alike_exactly_when_they_differ_in_names_alone() {
    fn classes<P: Shrink>(texts: &[&str]) -> Vec<usize> {
        texts.iter().map(|text| parse::<P>(text).likeness()).dedup_with_count().map(|(count, _)| count).collect()
    }
    let formulas =
        ["p cnf 2 2\n1 2 0\n-1 0", "p cnf 2 2\n2 0\n-1 -2 0", "p cnf 2 2\n1 2 0\n1 0", "p cnf 3 2\n1 2 0\n1 0"];
    assert_eq!(classes::<Cnf>(&formulas), [2, 1, 1]);
    let prefixes = ["a 1 0\ne 2 0", "a 2 0\ne 1 0", "e 1 0\na 2 0"].map(|it| format!("p cnf 2 1\n{it}\n1 2 0"));
    assert_eq!(classes::<Qbf>(&prefixes.each_ref().map(String::as_str)), [2, 1]);
    let graphs = ["start 0\nedge 0 1", "start 1\nedge 1 0", "start 1\nedge 0 1"].map(|it| format!("vertices 2\n{it}"));
    assert_eq!(classes::<Geography>(&graphs.each_ref().map(String::as_str)), [2, 1]);
}

#[test]
fn merged_shards_are_the_unsharded_run() {
    let report = |shard| Report::new(5, shard, vec![campaign(Toy::DropsLast, shard)]);
    let shards: Vec<_> =
        (1..=3).map(|index| (format!("{index}.json"), report(Some(Shard { index, count: 3 })))).collect();
    assert_eq!(serde_json::to_value(merge(&shards).unwrap()).unwrap(), serde_json::to_value(report(None)).unwrap());
    let refusal = |reports: &[(String, Report)]| merge(reports).err().unwrap().to_string();
    assert_eq!(refusal(&shards[..2]), "missing shards: 3/3");
    assert_eq!(refusal(&[&shards[..], &shards[..1]].concat()), "shard 1/3 is repeated: 1.json and 1.json");
    let foreign = ("other.json".to_owned(), Report { seed: 6, ..shards[0].1.clone() });
    assert_eq!(
        refusal(&[&[foreign], &shards[1..]].concat()),
        "other.json is from another campaign than 2.json: its seed is 6, not 5"
    );
}

#[test]
fn the_one_line_tests_pass_only_a_sound_reduction() {
    for assert in [assert_sound, assert_with_proptest, assert_with_quickcheck] {
        let verdict = |toy| judge::without_panic(|| assert(toy));
        assert_eq!(verdict(Toy::Copy), Ok(()));
        assert!(verdict(Toy::DropsLast).unwrap_err().contains("smallest source instance"));
        assert_eq!(verdict(Toy::Choosy), Ok(()));
        assert!(verdict(Toy::Refuses).unwrap_err().contains("inconclusive"));
        assert!(verdict(Toy::Fussy).unwrap_err().contains("inconclusive: only"));
        assert!(verdict(Toy::Monotonous).unwrap_err().contains("inconclusive: only 2 of 200 cases are distinct"));
    }
}

/// A shrunk instance is valid if the reader, which validates, takes it back.
pub(crate) fn generates_and_shrinks_to_valid_instances<P: Generate + Shrink + Arbitrary>() {
    let assert_valid = |instance: P| assert_eq!(parse::<P>(&instance.write()).write(), instance.write());
    let (mut runner, mut generator) = (TestRunner::deterministic(), Gen::from_size_and_seed(100, 1));
    for _ in 0..10 {
        let mut tree = instances::<P>(P::DEFAULT_SIZE).new_tree(&mut runner).unwrap();
        while tree.simplify() {
            assert_valid(tree.current());
        }
        Arbitrary::shrink(&P::arbitrary(&mut generator)).take(50).for_each(assert_valid);
    }
}

#[test]
fn every_problem_works_with_proptest_and_quickcheck() {
    macro_rules! each {
        ($($problem:ty),*) => { $(generates_and_shrinks_to_valid_instances::<$problem>();)* };
    }
    each!(Cnf, Qbf, Geography);
}

#[test]
fn a_given_size_binds_the_stretch_cases() {
    let largest = |campaign: Campaign| campaign.until(Some(200), None).summarise(&()).unwrap().largest;
    let free = largest(Campaign::new(Toy::Copy, 1));
    assert_eq!(free["variables"], 24);
    assert!(free["clauses"] >= 60 && free["width"] >= 8 && free["occurrences"] >= 30, "{free:?}");
    assert_eq!(largest(Campaign::new(Toy::Copy, 1).size(9).unwrap())["variables"], 9);
}

#[test]
fn a_stretch_case_that_stays_undecided_gives_way_to_another() {
    let summary =
        Campaign::new(Toy::Copy, 1).budget(Budget::default().nodes(1000)).until(Some(22), None).summarise(&()).unwrap();
    let Counts { cases, undecided, stretched_undecided, .. } = summary.counts;
    assert_eq!((cases, undecided, summary.standing()), (22, 0, Standing::Agrees));
    assert!(stretched_undecided > 0);
}
