//! What a gadget does, or is claimed to do, and the words for it.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::automaton::{Automaton, Difference, Label};
use crate::core::{Budget, Count};

pub(super) const MAX_PORTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// An agent enters and leaves by the ports
    Traversal,
    /// Pieces slide onto the ports and off them
    Slide,
    /// The ports are variables of a pencil puzzle
    Table,
}

/// Ports go by their rank in alphabetical order. In a vector of bits the first port is the highest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Behaviour {
    Visits(Automaton),
    /// A sequence begins with the vector at the start.
    Vectors(Automaton),
    /// The rows that have solutions, with their number unless a claim leaves that open.
    Rows(BTreeMap<Label, Option<Count>>),
}

pub(super) fn visit(entry: usize, exit: usize) -> Label {
    (entry * MAX_PORTS + exit) as Label
}

pub(super) fn ends(visit: Label) -> (usize, usize) {
    (usize::from(visit) / MAX_PORTS, usize::from(visit) % MAX_PORTS)
}

pub(super) fn least(steps: &[Vec<(Label, usize)>]) -> Option<Automaton> {
    Automaton::least(steps, &mut Budget::default().start(1_000_000)).ok()
}

impl Behaviour {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Visits(_) => Kind::Traversal,
            Self::Vectors(_) => Kind::Slide,
            Self::Rows(_) => Kind::Table,
        }
    }

    pub(super) fn automaton(&self) -> Option<&Automaton> {
        if let Self::Visits(automaton) | Self::Vectors(automaton) = self { Some(automaton) } else { None }
    }

    /// The state before a slide's first vector is not counted.
    pub(crate) fn states(&self) -> Option<usize> {
        self.automaton().map(|automaton| automaton.steps.len() - usize::from(self.kind() == Kind::Slide))
    }

    pub(super) fn word(&self, label: Label, ports: &[char]) -> String {
        match (self, ends(label)) {
            (Self::Visits(_), (entry, exit)) => format!("{}>{}", ports[entry], ports[exit]),
            _ => format!("{label:00$b}", ports.len()),
        }
    }

    /// Each step but those that are always possible and change nothing.
    pub(super) fn steps(&self) -> impl Iterator<Item = (usize, Label, usize)> {
        let states = self.automaton().into_iter().flat_map(|automaton| automaton.steps.iter().enumerate());
        let steps = states.flat_map(|(from, steps)| steps.iter().map(move |&(label, to)| (from, label, to)));
        steps.filter(|&(from, label, to)| self.kind() == Kind::Slide || from != to || ends(label).0 != ends(label).1)
    }

    /// A line for each step, as a claim has them, or for each row.
    pub(crate) fn lines(&self, ports: &[char]) -> Vec<String> {
        let rows = self.rows(ports).into_iter().map(|(row, count)| format!("{row} {count}").trim_end().to_owned());
        self.steps().map(|(from, label, to)| format!("s{from} {} s{to}", self.word(label, ports))).chain(rows).collect()
    }

    pub(crate) fn rows(&self, ports: &[char]) -> Vec<(String, String)> {
        let Self::Rows(rows) = self else { return Vec::new() };
        rows.iter().map(|(&row, count)| (self.word(row, ports), count.iter().join(""))).collect()
    }

    /// With the port of each rank moved to another.
    pub(super) fn relabelled(&self, moved: &[usize]) -> Self {
        let last = moved.len() - 1;
        let vector =
            |bits: Label| moved.iter().enumerate().map(|(from, to)| (bits >> (last - from) & 1) << (last - to)).sum();
        match self {
            Self::Visits(automaton) => {
                Self::Visits(automaton.renamed(|label| visit(moved[ends(label).0], moved[ends(label).1])))
            }
            Self::Vectors(automaton) => Self::Vectors(automaton.renamed(vector)),
            Self::Rows(rows) => Self::Rows(rows.iter().map(|(&row, count)| (vector(row), count.clone())).collect()),
        }
    }

    /// Where it departs from `other`, shortest first. For a table, a sequence is one row.
    pub(super) fn differences(&self, other: &Self) -> Vec<Difference> {
        let (Self::Rows(own), Self::Rows(theirs)) = (self, other) else {
            return self
                .automaton()
                .zip(other.automaton())
                .map(|(own, theirs)| own.differences(theirs))
                .unwrap_or_default();
        };
        let differs = |row: &&Label| {
            own.get(row) != theirs.get(row) && !(own.contains_key(row) && theirs.get(row) == Some(&None))
        };
        let rows = own.keys().merge(theirs.keys()).dedup().filter(differs);
        rows.map(|&row| Difference { labels: vec![row], is_in_first: own.contains_key(&row) }).collect()
    }

    /// As in `allows a>a b>a`.
    pub(super) fn describe(&self, Difference { labels, is_in_first }: &Difference, ports: &[char]) -> String {
        // A slide's vector at the start goes without saying, unless it is the fault.
        let told = &labels[usize::from(self.kind() == Kind::Slide && labels.len() > 1)..];
        let words = told.iter().map(|&label| self.word(label, ports)).join(" ");
        match self {
            Self::Rows(rows) => match rows.get(&labels[0]).cloned().flatten().unwrap_or_default() {
                one if one == 1_u8.into() => format!("row {words} has 1 solution"),
                count => format!("row {words} has {count} solutions"),
            },
            _ => format!("{} {words}", if *is_in_first { "allows" } else { "forbids" }),
        }
    }
}

/// Adds what the agent can always do: turn back, and go straight back in where it came out.
pub(super) fn closed(steps: &[Vec<(Label, usize)>], ports: usize) -> Option<Automaton> {
    let from = |state: usize, entry: usize| {
        let mut reached = indexmap::IndexSet::from([(entry, state)]);
        for at in 0.. {
            let Some(&(port, state)) = reached.get_index(at) else { break };
            reached.extend(
                steps[state].iter().filter(|step| ends(step.0).0 == port).map(|&(label, to)| (ends(label).1, to)),
            );
        }
        reached.into_iter().map(move |(exit, to)| (visit(entry, exit), to))
    };
    least(&(0..steps.len()).map(|state| (0..ports).flat_map(|entry| from(state, entry)).collect()).collect_vec())
}
