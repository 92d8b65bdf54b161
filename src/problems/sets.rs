//! `exact-cover`.

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::formulas::walk::Formulas;
use super::lists::{chosen, edited, listed, renumbered, shortened};
use super::question::{Encoding, Method, Question, asked, data_kind, rivals_by_clauses};
use crate::core::picture::{Board, Form, Glyph, Ink, Picture};
use crate::core::walk::{Growth, counted};
use crate::core::{
    Answer, AnyShape, Exhausted, Family, Generator, InputError, Instance, Neighbours, ProblemKind, Random, Rival,
    Rivals, Shapes, Source, Swarm, Walk, cores, to_json,
};
use crate::sat::{Clauses, Cnf};

const NAME: &str = "exact-cover";
const MAX_ELEMENTS: usize = 2_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cover {
    elements: usize,
    sets: Vec<Vec<usize>>,
}

pub(super) fn kind() -> ProblemKind {
    data_kind(NAME, "Do some of the sets hold each element exactly once?", read).generated_by(Covers)
}

fn read(source: &Source) -> Result<Cover, InputError> {
    let cover: Cover = source.read_data()?;
    source.require_at_most("elements", cover.elements, MAX_ELEMENTS)?;
    source.require_below("sets", cover.sets.iter().flatten().copied(), (cover.elements, "elements"))?;
    match cover.sets.iter().position(|set| !set.iter().all_unique()) {
        Some(index) => Err(source.error_in("sets", format!("set {index} lists an element twice"))),
        None => Ok(cover),
    }
}

impl Cover {
    /// Without these elements, which ascend; and without the sets that meet them, unless those are only `trimmed`.
    fn without(&self, gone: &[usize], trimmed: bool) -> Self {
        let kept = self.sets.iter().filter(|set| trimmed || !set.iter().any(|element| gone.contains(element)));
        let sets = kept.map(|set| {
            let left = set.iter().filter(|element| !gone.contains(element));
            left.map(|&element| gone.iter().rev().fold(element, |element, &gone| renumbered(element, gone))).collect()
        });
        Self { elements: self.elements - gone.len(), sets: sets.collect() }
    }
}

impl Question for Cover {
    fn problem(&self) -> &str {
        NAME
    }

    fn method(&self) -> Box<dyn Method + '_> {
        Box::new(self as &dyn Encoding)
    }

    fn data(&self) -> String {
        to_json(self)
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let width = self.sets.iter().map(Vec::len).max().unwrap_or(0);
        vec![("elements", self.elements as u64), ("sets", self.sets.len() as u64), ("width", width as u64)]
    }

    fn picture(&self) -> Picture {
        let caption = format!("{NAME}: a row for each set, and a column for each element");
        let mut board = Board::new(caption, self.elements as u64, self.sets.len() as u64);
        let cells = (0..).zip(&self.sets).flat_map(|(row, set)| set.iter().map(move |&element| (element as i64, row)));
        board.glyphs = cells.map(|cell| (cell, Glyph::plain("x", Form::Disc, Ink::Blue))).collect();
        Picture::Board(board)
    }
}

impl Encoding for Cover {
    fn encode(&self, clauses: &mut Clauses) -> Result<usize, Exhausted> {
        exactly_once(clauses, self.elements, &self.sets)
    }

    fn check(&self, sets: &[usize]) -> Result<(), String> {
        chosen(sets, self.sets.len())?;
        let held = sets.iter().flat_map(|&set| self.sets[set].iter().copied()).collect_vec();
        let is_held = chosen(&held, self.elements).map_err(|fault| format!("element {fault}"))?;
        is_held
            .iter()
            .position(|is_held| !is_held)
            .map_or(Ok(()), |element| Err(format!("element {element} is left out")))
    }

    fn describe(&self, sets: &[usize]) -> String {
        format!("the sets {}", listed(sets))
    }
}

/// A variable for each set, which is true if it is in the cover.
pub(super) fn exactly_once(clauses: &mut Clauses, elements: usize, sets: &[Vec<usize>]) -> Result<usize, Exhausted> {
    let mut holders = vec![Vec::new(); elements];
    for (taken, set) in clauses.variables(sets.len())?.into_iter().zip(sets) {
        set.iter().for_each(|&element| holders[element].push(taken));
    }
    holders.iter().try_for_each(|holders| clauses.exactly_one(holders)).map(|()| sets.len())
}

struct Covers;

/// Random sets, and mostly a partition among them that has lost one set or none.
fn from_swarm(random: &mut Random, size: usize, swarm: &Swarm, are_triples: bool) -> Cover {
    let elements = if are_triples { size / 3 * 3 } else { size };
    let width = |random: &mut Random| if are_triples { 3 } else { swarm.width(random) };
    let (mut left, mut sets) = (random.permutation(elements), Vec::new());
    while !left.is_empty() {
        sets.push(left.split_off(left.len().saturating_sub(width(random))));
    }
    sets.truncate([sets.len(), sets.len().saturating_sub(1), 0][random.below(3)]);
    for _ in 0..swarm.amount(1..=elements + 6) * elements.min(1) {
        let (width, repeated) = (width(random), random.pick(&sets).filter(|_| swarm.has_repeats).cloned());
        sets.push(
            repeated.filter(|_| random.one_in(2)).unwrap_or_else(|| swarm.members(random, elements, width, false)),
        );
    }
    sets.iter_mut().for_each(|set| set.sort_unstable());
    random.shuffle(&mut sets);
    Cover { elements, sets: if swarm.has_repeats { sets } else { sets.into_iter().unique().collect() } }
}

fn is_covered(instance: &Instance) -> Option<Answer> {
    let cover: &Cover = asked(instance);
    Some((cover.sets.iter().flatten().unique().count() == cover.elements).into())
}

impl Generator for Covers {
    fn default_size(&self) -> usize {
        9
    }

    fn max_size(&self) -> usize {
        100_000
    }

    fn stretch_size(&self) -> usize {
        24
    }

    fn shapes(&self) -> Vec<AnyShape> {
        let holds = |cover: &Cover| cover.elements.is_multiple_of(3) && cover.sets.iter().all(|set| set.len() == 3);
        let summary = "every set has three elements, and the number of elements is a multiple of three";
        vec![AnyShape::built(("triples", summary, None), move |instance, _| holds(asked(instance)))]
    }

    /// A few partitions of the elements, which have each lost some sets or none.
    fn generate(&self, random: &mut Random, size: usize, family: Family, shapes: &Shapes) -> Instance {
        let size = if family == Family::Degenerate { random.within(0..=size) } else { size };
        let (elements, widths) = match family {
            Family::Swarm(swarm) => return from_swarm(random, size, &swarm, shapes.has("triples")).into(),
            _ if shapes.has("triples") => (size / 3 * 3, 3..=3),
            Family::Plain => (size, 1 + usize::from(size > 3)..=4),
            Family::Degenerate => (size, 0..=size),
            Family::Large => (size, 2..=8),
        };
        let mut sets = Vec::new();
        for _ in 0..random.within(2..=3) {
            let mut left = (0..elements).collect_vec();
            random.shuffle(&mut left);
            while !left.is_empty() {
                let set = left.split_off(left.len().saturating_sub(random.within(widths.clone())));
                sets.extend((!random.one_in(elements / 3 + 1)).then(|| set.into_iter().sorted().collect_vec()));
            }
        }
        random.shuffle(&mut sets);
        Cover { elements, sets: if family == Family::Degenerate { sets } else { sets.into_iter().unique().collect() } }
            .into()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        let mut cover = asked::<Cover>(instance).clone();
        let (index, element) = (random.below(cover.sets.len()), random.below(cover.elements));
        if let Some(set) = cover.sets.get_mut(index).filter(|set| !set.is_empty() && !set.contains(&element)) {
            let at = random.below(set.len());
            set[at] = element;
            set.sort_unstable();
        }
        cover.into()
    }

    /// The sets are the clauses of a positive formula.
    fn walk(&self, size: usize, shapes: &Shapes) -> Option<Walk> {
        let cover = |cnf: Cnf| {
            let sets = cnf.clauses().iter().map(|set| set.iter().map(|it| it.variable().index()).collect());
            Cover { elements: cnf.variable_count(), sets: sets.collect() }.into()
        };
        let scope = |elements, members| {
            format!(
                "all families of sets with up to {} and {} (an empty set or unused element counts as one)",
                counted(elements, "element", "elements"),
                counted(members, "member", "members")
            )
        };
        let width = shapes.has("triples").then_some(3);
        let families =
            Formulas { is_positive: true, is_distinct: true, width, scope, ..Formulas::new(size, shapes, cover) };
        Some(families.walk(4 * size, shapes))
    }

    fn joined(&self, parts: &[&Instance], _: &Shapes, random: &mut Random) -> Option<Instance> {
        let parts = parts.iter().map(|part| asked::<Cover>(part)).collect_vec();
        let elements = parts.iter().map(|part| part.elements).sum();
        let (mut unused, mut sets) = (random.permutation(elements), Vec::new());
        for part in parts {
            let own = unused.drain(..part.elements).collect_vec();
            sets.extend(part.sets.iter().map(|set| set.iter().map(|&element| own[element]).sorted().collect_vec()));
        }
        random.shuffle(&mut sets);
        Some(Cover { elements, sets }.into())
    }

    fn rivalry(&self) -> Option<Rivals> {
        let own = Rival { name: "covering, in place of exact covering", decide: is_covered };
        let all = chain([own], rivals_by_clauses::<Cover>()).collect();
        Some(Rivals { cores: cores!("exact-cover"), read: Box::new(|source| Ok(read(source)?.into())), all })
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let cover: &Cover = asked(instance);
        let fewer_sets = shortened(&cover.sets).map(|sets| Cover { sets, ..*cover });
        let filled = cover.sets.iter().filter(|set| !set.is_empty());
        let taken = filled.map(|set| cover.without(&set.iter().copied().sorted().collect_vec(), false));
        let unused = (0..cover.elements).filter(|element| !cover.sets.iter().any(|set| set.contains(element)));
        let unused = unused.take(3).collect_vec();
        let tidied = (unused.len() == 3).then(|| cover.without(&unused, true));
        let trimmed = (0..cover.elements).rev().map(|element| cover.without(&[element], true));
        let members = cover.sets.iter().enumerate().flat_map(|(index, set)| (0..set.len()).map(move |at| (index, at)));
        let narrower = members.map(|(index, at)| edited(cover, |it| _ = it.sets[index].remove(at)));
        Box::new(fewer_sets.chain(taken).chain(tidied).chain(trimmed).chain(narrower).map_into())
    }
}
