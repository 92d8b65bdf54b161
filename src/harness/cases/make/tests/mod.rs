//! Walks against known counts, and what each style of case promises.

mod cores;

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use super::*;
use crate::Registry;
use crate::core::{Budget, Goal, ProblemKind, Walked};
use crate::sat::Cnf;

/// A problem with its shapes, as in `sat planar`.
struct Source {
    kind: ProblemKind,
    shapes: Shapes,
}

impl Source {
    fn named(words: &str) -> Self {
        let words = words.split(' ').map(str::to_owned).collect_vec();
        static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::built_in);
        let kind = match &words[0][..] {
            // What a reduction in Rust starts from.
            "Geography" => ProblemKind::of_source::<crate::Geography>(),
            name => REGISTRY.problem(name).unwrap(),
        };
        Self { shapes: kind.shapes(&words[1..], "shape").unwrap(), kind }
    }

    fn maker(&self) -> Maker<'_> {
        let generator = self.kind.generator().unwrap();
        Maker { generator, own: None, shapes: &self.shapes, usual_size: generator.default_size() }
    }

    /// The instances of a walk until it says that it holds `scope`.
    fn walked(&self, size: usize, scope: &str) -> Vec<Instance> {
        let mut instances = Vec::new();
        for step in self.maker().walk(size) {
            match step {
                Walked::Instance(instance) => instances.push(instance),
                Walked::Complete(words) if words.contains(scope) => return instances,
                _ => {}
            }
        }
        panic!("the walk never holds {scope}");
    }
}

#[test]
fn a_walk_has_each_graph_once() {
    for (source, scope, counts) in [
        ("ham-cycle undirected", "graphs of up to 6 vertices", &[1, 1, 2, 4, 11, 34, 156][..]),
        ("ham-cycle directed", "digraphs of up to 4 vertices", &[1, 1, 3, 16, 218]),
        ("ham-cycle directed planar", "oriented graphs of up to 4 vertices", &[1, 1, 2, 7, 42]),
        ("colouring k:3 planar connected", "up to 6 vertices", &[1, 1, 1, 2, 6, 20, 99]),
        ("ham-path undirected cubic free-ends", "up to 8 vertices", &[1, 0, 0, 0, 1, 0, 2, 0, 6]),
        ("ham-cycle grid", "grid graphs of up to 6 vertices", &[1, 1, 1, 2, 5, 12, 35]),
        // Each k from 0 to n + 1, and one far beyond.
        ("vertex-cover", "up to 3 vertices", &[3, 4, 2 * 5, 4 * 6]),
    ] {
        let found = Source::named(source).walked(8, scope).iter().counts_by(|it| it.extents()[0].1 as usize);
        let found = (0..counts.len()).map(|vertices| found.get(&vertices).copied().unwrap_or(0)).collect_vec();
        assert_eq!(found, counts, "{source}");
    }
}

#[test]
fn a_walk_has_each_formula_once() {
    let least_renaming = |cnf: &Cnf| {
        let sorted =
            |cnf: Cnf| cnf.clauses().iter().map(|it| it.iter().copied().sorted().collect_vec()).sorted().collect_vec();
        let count = cnf.variable_count();
        (count, (0..count).permutations(count).map(|order| sorted(cnf.renumbered(&order))).min())
    };
    let weight = |cnf: &Cnf| {
        let used = cnf.clauses().iter().flatten().map(|literal| literal.variable()).unique().count();
        cnf.clauses().iter().map(|clause| clause.len().max(1)).sum::<usize>() + cnf.variable_count() - used
    };
    // Each way to write up to three literals and three ends of clauses.
    let texts = (0..=6).flat_map(|length| (0..length).map(|_| -3..=3_i64).multi_cartesian_product());
    let written = texts.filter(|text| text.last().is_none_or(|&last| last == 0)).map(|text| {
        let clauses = text.split_inclusive(|&number| number == 0);
        clauses.map(|it| it.iter().filter_map(|&number| crate::Literal::from_dimacs(number)).collect()).collect_vec()
    });
    let all = iproduct!(written, 0..=3).map(|(clauses, count)| Cnf::new(count, clauses)).filter(|cnf| weight(cnf) <= 3);
    let walked = Source::named("sat").walked(3, "3 variables and 3 literals");
    assert_eq!(
        walked.iter().map(|it| least_renaming(it.get())).sorted().collect_vec(),
        all.map(|cnf| least_renaming(&cnf)).sorted().dedup().collect_vec()
    );
}

#[test]
fn every_problem_walks_valid_and_distinct_instances() {
    for kind in Registry::built_in().problems {
        let source = Source { kind, shapes: Shapes::default() };
        let steps = source.maker().walk(source.maker().usual_size).take(60_000);
        let instances = steps.filter_map(|step| if let Walked::Instance(it) = step { Some(it) } else { None });
        let texts = instances.take(12).map(|instance| instance.text()).collect_vec();
        assert!(texts.len() == 12 && texts.iter().all_unique(), "{}", source.kind.name);
        for text in texts {
            source.kind.read(&crate::Source::new("walked", text), &Default::default()).unwrap();
        }
    }
}

fn answer(instance: &Instance) -> Answer {
    instance.decide(Goal::Answer, &Budget::default()).verdict().answer().unwrap()
}

const SOURCES: &str = "sat nae-sat one-in-three pos-cnf qbf circuit-sat vertex-cover dominating-set independent-set \
    colouring ham-cycle ham-path node-kayles partition subset-sum three-partition exact-cover geography hamilton ncl \
    bounded-2cl";

fn is_in_this_build(premise: &str) -> bool {
    cfg!(feature = "papers") || !premise.starts_with("hamilton")
}

/// The answers come from the checked solvers, so this also tests the quick searches that choose cases.
#[test]
fn each_style_gives_valid_instances_of_the_size_and_mostly_the_answer_asked_for() {
    use Style::*;
    let sources = SOURCES.split(' ').filter(|name| is_in_this_build(name));
    for (name, style) in iproduct!(sources, [Plain, Critical, Stretch, Joined, Rival]) {
        let (source, random) = (Source::named(name), &mut Random::new(2));
        let maker = source.maker();
        let size = if matches!(style, Plain | Critical) { maker.usual_size } else { maker.generator.stretch_size() };
        let as_ordered = (0..12).filter(|&turn| {
            let wanted = Answer::from(turn % 2 == 0);
            let (instance, made) = maker.make(Order { style, size, wanted, turn: turn / 2 }, random);
            let read = source.kind.read(&crate::Source::new("made", instance.text()), &Default::default()).unwrap();
            assert!(instance.size() <= size, "{name} {style:?}: {}", instance.text());
            made == style && answer(&read) == wanted
        });
        let count = as_ordered.count();
        assert!(count >= 5, "{name} {style:?}: {count} of 12");
    }
}

#[test]
fn a_swarm_reaches_what_one_distribution_does_not() {
    for (name, size, extent, least) in [
        ("ham-cycle undirected", 8, "edges", 26),
        ("vertex-cover", 16, "degree", 12),
        ("geography", 8, "edges", 32),
        ("nae-sat", 12, "width", 10),
        ("exact-cover", 9, "sets", 14),
        ("subset-sum", 12, "bits", 30),
        ("three-partition", 5, "bits", 8),
    ] {
        let (source, random) = (Source::named(name), &mut Random::new(3));
        let order = |turn: usize| Order { style: Style::Plain, size, wanted: turn.is_multiple_of(2).into(), turn };
        let extents = (0..200).flat_map(|turn| source.maker().make(order(turn), random).0.extents());
        let most = extents.filter(|(own, _)| *own == extent).map(|(_, value)| value).max().unwrap();
        assert!(most >= least, "{name}: {most} {extent}");
    }
}
