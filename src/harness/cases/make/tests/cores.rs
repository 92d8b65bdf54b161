//! The stored cores: what they must refute, and the search that finds them.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::Source;
use crate::core::{Answer, Instance, Notation, Random, Rival};
use crate::harness::cases::critical::guess;
use crate::harness::cases::make::{Order, Style};
use crate::testing::{fixture_path, fixture_table};

const STYLES: [Style; 4] = [Style::Plain, Style::Critical, Style::Stretch, Style::Joined];

/// Each problem and premise that cores are stored for, with the number of rivals that they refute.
fn premises() -> impl Iterator<Item = (String, usize)> {
    let rows = fixture_table("cores/premises.tsv").into_iter();
    rows.filter(|row| super::is_in_this_build(&row[0])).map(|row| (row[0].clone(), row[1].parse().unwrap()))
}

#[test]
fn each_rival_is_refuted_in_its_turn_inside_each_premise() {
    for (premise, count) in premises() {
        let (source, random) = (Source::named(&premise), &mut Random::new(1));
        let maker = source.maker();
        let (rivals, size) = (maker.generator.rivals(&source.shapes), maker.generator.stretch_size());
        assert_eq!(rivals.len(), count, "{premise}");
        for (turn, rival) in rivals.iter().enumerate() {
            let is_refuted = [Answer::No, Answer::Yes].into_iter().any(|wanted| {
                let (instance, _) = maker.make(Order { style: Style::Rival, size, wanted, turn }, random);
                source.shapes.hold(&instance) && rival.errs(&instance, super::answer(&instance))
            });
            assert!(is_refuted, "{premise}: {}", rival.name);
        }
    }
}

#[test]
fn a_size_that_is_given_binds_the_cores() {
    let source = Source::named("ham-cycle undirected cubic planar bipartite connected");
    let made = |size| {
        let order = Order { style: Style::Rival, size, wanted: Answer::No, turn: 0 };
        super::Maker { usual_size: 12, ..source.maker() }.make(order, &mut Random::new(1)).0
    };
    assert!(made(12).size() <= 12);
    assert_eq!((made(24).size(), super::answer(&made(24))), (26, Answer::No));
}

/// Adds a core for each rival and answer, under each premise that begins with `$PREMISE`, where it finds one that is
/// much smaller than those stored. `$DRAWS` says how many instances to try for each.
#[test]
#[ignore = "it writes to fixtures/cores"]
fn find_cores() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    for (premise, _) in premises().filter(|(premise, _)| premise.starts_with(&setting("PREMISE"))) {
        let source = Source::named(&premise);
        let rivals = source.maker().generator.rivalry().unwrap();
        let path = fixture_path(&format!("cores/{}.jsonl", rivals.cores.0));
        let mut lines = std::fs::read_to_string(&path).unwrap();
        let drawn = draws(&source, setting("DRAWS").parse().unwrap_or(1000));
        for (rival, answer) in iproduct!(&rivals.all, [Answer::Yes, Answer::No]) {
            let found = drawn.iter().filter(|(it, own)| *own == answer && rival.errs(it, answer)).take(3);
            let least =
                found.map(|(it, _)| shrunk(&source, it, rival, answer)).min_by_key(|it| (it.size(), it.measure()));
            let refuted = rivals.refuted_by(&lines, &source.shapes);
            let stored = refuted.iter().filter(|it| it.rival.name == rival.name).flat_map(|it| &it.cores);
            let smallest = stored.filter(|(_, own)| *own == answer).map(|(core, _)| core.size()).min();
            if let Some(core) = least.filter(|core| smallest.is_none_or(|size| core.size() + 2 < size * 4 / 5)) {
                lines += &(core.written_as(Notation::Data).unwrap() + "\n");
            }
        }
        std::fs::write(&path, &lines).unwrap();
        let refuted = rivals.refuted_by(&lines, &source.shapes);
        let left = rivals.all.iter().filter(|rival| refuted.iter().all(|it| it.rival.name != rival.name));
        println!("{premise}\t{}\tnot refuted: {}", refuted.len(), left.map(|rival| rival.name).join("; "));
    }
}

/// With their answers, smallest first.
fn draws(source: &Source, count: usize) -> Vec<(Instance, Answer)> {
    let (maker, random) = (source.maker(), &mut Random::new(count as u64));
    let draw = |turn: usize| {
        let style = STYLES[turn / 2 % STYLES.len()];
        let stretch = maker.generator.stretch_size();
        let most = if turn / 2 % STYLES.len() < 2 { stretch.min(2 * maker.usual_size) } else { stretch };
        let order = Order {
            style,
            size: random.within(most / 2..=most),
            wanted: turn.is_multiple_of(2).into(),
            turn: turn / 8,
        };
        let instance = Some(maker.make(order, random).0).filter(|it| is_usual(source, it))?;
        guess(&instance).map(|answer| (instance, answer))
    };
    (0..count).filter_map(draw).sorted_by_key(|(it, _)| (it.size(), it.measure())).collect()
}

fn shrunk(source: &Source, instance: &Instance, rival: &Rival, answer: Answer) -> Instance {
    let refutes = |it: &Instance| rival.errs(it, answer) && is_usual(source, it) && guess(it) == Some(answer);
    successors(Some(instance.clone()), |it| source.maker().generator.shrink(it).find(refutes)).last().unwrap()
}

/// A core serves under every premise that it meets, so it must have no oddity that random instances lack.
fn is_usual(source: &Source, instance: &Instance) -> bool {
    let data: Value = serde_json::from_str(&instance.written_as(Notation::Data).unwrap()).unwrap();
    let lists = |key: &str| serde_json::from_value::<Vec<Vec<i64>>>(data[key].clone()).unwrap_or_default();
    let is_usual = match instance.problem() {
        "geography" | "hamilton" => true,
        "qbf" => {
            let variables = lists("clauses").concat().iter().map(|literal| literal.abs()).unique().count();
            let innermost = data["prefix"].as_array().and_then(|blocks| blocks.last());
            data["variables"] == variables
                && !lists("clauses").contains(&Vec::new())
                && innermost.is_some_and(|it| it[0] == "e")
        }
        _ => lists("edges").iter().map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).all_unique(),
    };
    is_usual && source.shapes.hold(instance)
}
