//! The problem `maze`, which is solved on the gadgets' claims alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::{Itertools, chain};
use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};

use crate::core::picture::{Graph, Ink, Picture, Strokes, Vertex};
use crate::core::{InputError, Meter, Player, Source, to_json};
use crate::gadgets::boards::behaviour::{Behaviour, Kind, MAX_PORTS, ends};
use crate::gadgets::boards::claim::{BoardClaim, LETTERS, Stated, visits};
use crate::problems::question::{ByMoves, Method, PlayKind, Question};
use crate::search::{Rules, Turn, Undecided};

pub(super) const NAME: &str = "maze";
const MAX_GADGETS: usize = 10_000;

/// A kind of gadget.
#[derive(Debug, PartialEq)]
pub(super) struct Part {
    pub name: String,
    pub letters: Vec<char>,
    pub claim: Behaviour,
    /// The ports, clockwise.
    pub order: Vec<usize>,
}

impl Part {
    pub(super) fn known(name: &str) -> Result<Self, String> {
        let (_, ports) = BoardClaim::known(name)?;
        let claim = BoardClaim::read(&Stated::Name(name.to_owned()), Kind::Traversal, &LETTERS[..ports])?;
        let order = (0..ports).permutations(ports).find(|order| claim.suits(order)).unwrap_or_default();
        Ok(Self {
            name: name.to_owned(),
            letters: LETTERS[..ports].into(),
            claim: claim.exact().expect("it is a traversal").clone(),
            order,
        })
    }

    /// Its steps, unless its name says them.
    fn steps(&self) -> Option<Vec<String>> {
        let is_known = Self::known(&self.name)
            .is_ok_and(|known| (known.letters, known.claim) == (self.letters.clone(), self.claim.clone()));
        // A port that no step mentions must still be named.
        let idle = self.letters.iter().map(|letter| format!("s0 {letter}>{letter} s0"));
        (!is_known).then(|| idle.chain(self.claim.lines(&self.letters)).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum End {
    Start,
    Goal,
    /// A gadget, and one of its ports.
    Port(usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Maze {
    pub gadgets: Vec<Arc<Part>>,
    /// No end is on two, and the start and the goal are each on one.
    pub wires: Vec<Vec<End>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    gadgets: Vec<String>,
    wires: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    kinds: BTreeMap<String, Vec<String>>,
}

impl Maze {
    /// A name that is neither known nor among `kinds` may be that of one of the `drawn` parts.
    pub(super) fn read(source: &Source, drawn: &[Arc<Part>]) -> Result<Self, InputError> {
        let Data { gadgets, wires, kinds } = source.read_data()?;
        source.require_at_most("gadgets", gadgets.len(), MAX_GADGETS)?;
        let part = |name: &String| {
            let Some(steps) = kinds.get(name) else {
                let own = || drawn.iter().find(|part| part.name == *name).cloned();
                return Part::known(name)
                    .map(Arc::new)
                    .or_else(|cause| own().ok_or_else(|| source.error_in("gadgets", cause)));
            };
            let arrows = steps.iter().filter(|step| step.contains('>'));
            let visited = arrows.flat_map(|step| step.split_whitespace().nth(1)).flat_map(str::chars);
            let letters = visited.filter(|it| it.is_alphabetic()).sorted().dedup().collect_vec();
            source.require_at_most("kinds", letters.len(), MAX_PORTS)?;
            let claim = visits(steps, &letters).map_err(|cause| source.error_in("kinds", cause))?;
            Ok(Arc::new(Part { name: name.clone(), order: (0..letters.len()).collect(), letters, claim }))
        };
        let parts: BTreeMap<_, _> =
            gadgets.iter().unique().map(|name| part(name).map(|part| (name, part))).try_collect()?;
        let gadgets = gadgets.iter().map(|name| Arc::clone(&parts[name])).collect_vec();
        let end = |word: &String| {
            let port = word.split_once('.').and_then(|(gadget, letter)| {
                let gadget: usize = gadget.parse().ok()?;
                Some(End::Port(gadget, gadgets.get(gadget)?.letters.iter().position(|own| own.to_string() == letter)?))
            });
            let end = port.or((word == "start").then_some(End::Start)).or((word == "goal").then_some(End::Goal));
            end.ok_or_else(|| {
                source.error_in(
                    "wires",
                    format!("`{}` is not `start`, `goal` or a gadget's port, such as `0.a`", word.escape_debug()),
                )
            })
        };
        let wires: Vec<Vec<End>> = wires.iter().map(|wire| wire.iter().map(end).collect()).try_collect()?;
        // Wires that share an end are one.
        let (mut joined, mut first_wire) = (UnionFind::new(wires.len()), BTreeMap::new());
        for (wire, &end) in wires.iter().enumerate().flat_map(|(wire, ends)| ends.iter().map(move |end| (wire, end))) {
            joined.union(wire, *first_wire.entry(end).or_insert(wire));
        }
        let mut whole = vec![Vec::new(); wires.len()];
        wires.into_iter().enumerate().for_each(|(wire, ends)| whole[joined.find(wire)].extend(ends));
        Ok(Self { gadgets, wires: whole.into_iter().map(|ends| ends.into_iter().unique().collect()).collect() }
            .tidied())
    }

    /// Without the wires that join nothing, but with one for the start and one for the goal.
    pub(super) fn tidied(mut self) -> Self {
        self.wires.retain(|wire| wire.len() > 1);
        let loose =
            [End::Start, End::Goal].into_iter().filter(|end| !self.wires.iter().flatten().contains(end)).collect_vec();
        self.wires.extend(loose.into_iter().map(|end| vec![end]));
        self
    }

    fn word(&self, end: End) -> String {
        match end {
            End::Start => "start".to_owned(),
            End::Goal => "goal".to_owned(),
            End::Port(gadget, port) => format!("{gadget}.{}", self.gadgets[gadget].letters[port]),
        }
    }
}

/// The maze, with the wire of each end that has one.
pub(super) struct Walk<'a>(&'a Maze, BTreeMap<End, usize>);

impl Rules for Walk<'_> {
    /// The first end of the agent's wire, and each gadget's state.
    type Position = (End, Vec<u32>);
    /// A gadget, the ports of a visit, and the state that it leaves.
    type Move = (usize, (usize, usize), usize);

    fn turn(&self, (at, states): &Self::Position, meter: &mut Meter) -> Result<Turn<Self::Move>, Undecided> {
        let wire = self.1.get(at).map_or(std::slice::from_ref(at), |&wire| &self.0.wires[wire]);
        meter.charge(states.len() as u64 / 16)?;
        let visits =
            wire.iter().filter_map(|&end| if let End::Port(gadget, port) = end { Some((gadget, port)) } else { None });
        let moves = visits.flat_map(|(gadget, port)| {
            let automaton = self.0.gadgets[gadget].claim.automaton();
            let steps = automaton.into_iter().flat_map(move |it| &it.steps[states[gadget] as usize]);
            steps.filter(move |step| ends(step.0).0 == port).map(move |&(label, to)| (gadget, ends(label), to))
        });
        let mut gadgets = self.0.gadgets.iter().zip(states);
        Ok(if wire.contains(&End::Goal) && gadgets.all(|(part, &state)| part.claim.meets_goal(state as usize)) {
            Turn::WonBy(Player::First)
        } else {
            Turn::ToMove(Player::First, moves.collect())
        })
    }

    fn play(&self, (_, states): &Self::Position, &(gadget, (_, exit), state): &Self::Move) -> Self::Position {
        let (mut states, end) = (states.clone(), End::Port(gadget, exit));
        states[gadget] = state as u32;
        (self.1.get(&end).map_or(end, |&wire| self.0.wires[wire][0]), states)
    }

    fn name(&self, &(gadget, (entry, exit), _): &Self::Move) -> String {
        format!("{}>{}", self.0.word(End::Port(gadget, entry)), self.0.gadgets[gadget].letters[exit])
    }
}

impl Question for Maze {
    fn problem(&self) -> &str {
        NAME
    }

    fn method(&self) -> Box<dyn Method + '_> {
        let wires =
            self.wires.iter().enumerate().flat_map(|(wire, ends)| ends.iter().map(move |&end| (end, wire))).collect();
        Box::new(ByMoves {
            rules: Walk(self, wires),
            start: (End::Start, vec![0; self.gadgets.len()]),
            play: PlayKind::Puzzle,
        })
    }

    fn data(&self) -> String {
        let parts = self.gadgets.iter().unique_by(|part| &part.name);
        to_json(&Data {
            gadgets: self.gadgets.iter().map(|part| part.name.clone()).collect(),
            wires: self.wires.iter().map(|wire| wire.iter().map(|&end| self.word(end)).collect()).collect(),
            kinds: parts.filter_map(|part| Some((part.name.clone(), part.steps()?))).collect(),
        })
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        vec![("gadgets", self.gadgets.len() as u64), ("ends", self.wires.iter().flatten().count() as u64)]
    }

    fn picture(&self) -> Picture {
        let gadgets = (0..self.gadgets.len()).map(|gadget| Vertex { label: gadget.to_string(), ink: Ink::Orange });
        let (mut vertices, mut edges) = (gadgets.collect_vec(), Vec::new());
        for wire in &self.wires {
            let hub = vertices.len();
            vertices.push(Vertex { label: "+".to_owned(), ink: Ink::Grey });
            for &end in wire {
                let (label, ink, gadget) = match end {
                    End::Start => ("S".to_owned(), Ink::Blue, None),
                    End::Goal => ("G".to_owned(), Ink::Green, None),
                    End::Port(gadget, _) => (self.word(end), Ink::White, Some(gadget)),
                };
                edges.extend(chain([hub], gadget).map(|other| (other, vertices.len())));
                vertices.push(Vertex { label, ink });
            }
        }
        let caption = format!(
            "maze: {}",
            self.gadgets.iter().enumerate().map(|(number, part)| format!("{number} {}", part.name)).join(", ")
        );
        let legend = [(Ink::Blue, "start"), (Ink::Green, "goal"), (Ink::Orange, "gadget")]
            .map(|(ink, meaning)| (ink, meaning.to_owned()));
        Picture::Graph(Graph {
            caption,
            vertices,
            edges,
            legend: legend.into(),
            strokes: Strokes { lack_arrows: true, inks: Vec::new() },
            points: Vec::new(),
        })
    }
}
