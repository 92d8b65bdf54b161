//! Sets of sequences that hold every beginning of their members, as least automata.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::core::{Exhausted, Meter};

/// A visit, or a vector of bits.
pub(super) type Label = u16;

/// Deterministic and least. Its states are numbered breadth first from the start, so equal sets give equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    /// The steps from each state, sorted by label.
    pub(super) steps: Vec<Vec<(Label, usize)>>,
}

/// The shortest sequence that only one of two automata has.
pub(super) struct Difference {
    pub labels: Vec<Label>,
    pub is_in_first: bool,
}

impl Automaton {
    /// `steps` gives the steps from a state of an automaton that need not be deterministic. It starts in state 0.
    pub(super) fn least(steps: &[Vec<(Label, usize)>], meter: &mut Meter) -> Result<Self, Exhausted> {
        let (mut subsets, mut table) = (IndexSet::<_, FxBuildHasher>::from_iter([vec![0]]), Vec::new());
        while let Some(subset) = subsets.get_index(table.len()) {
            let onward =
                subset.iter().flat_map(|&state| &steps[state]).copied().sorted_unstable().dedup().collect_vec();
            meter.charge(1 + onward.len() as u64 / 8)?;
            let by_label = onward.chunk_by(|one, next| one.0 == next.0);
            table.push(
                by_label
                    .map(|same| (same[0].0, subsets.insert_full(same.iter().map(|it| it.1).collect()).0))
                    .collect_vec(),
            );
        }
        // Moore's refinement: states stay in one class until a step tells them apart.
        let (mut classes, mut count) = (vec![0; table.len()], 1);
        loop {
            meter.charge(table.len() as u64 / 4)?;
            let mut seen = IndexSet::<_, FxBuildHasher>::default();
            let signature =
                |row: &Vec<(Label, usize)>| row.iter().map(|&(label, to)| (label, classes[to])).collect_vec();
            let finer = table.iter().map(|row| seen.insert_full(signature(row)).0).collect_vec();
            if std::mem::replace(&mut count, seen.len()) == seen.len() {
                // The classes are now a fixpoint, and are numbered by their first members, as `seen` is.
                return Ok(Self { steps: seen.into_iter().collect() }.renamed(|label| label));
            }
            classes = finer;
        }
    }

    /// With other labels, for which no two may become one.
    pub(super) fn renamed(&self, rename: impl Fn(Label) -> Label) -> Self {
        let (mut order, mut steps) = (IndexSet::<_, FxBuildHasher>::from_iter([0]), Vec::new());
        while let Some(&state) = order.get_index(steps.len()) {
            let own = self.steps[state].iter().map(|&(label, to)| (rename(label), to)).sorted_unstable();
            steps.push(own.map(|(label, to)| (label, order.insert_full(to).0)).collect());
        }
        Self { steps }
    }

    #[cfg(test)]
    pub(super) fn after(&self, state: usize, label: Label) -> Option<usize> {
        self.steps[state].iter().find(|step| step.0 == label).map(|step| step.1)
    }

    /// Each sequence that only one has although both have all before its last step, shortest first, and for each pair of
    /// states just the first that leads there.
    pub(super) fn differences(&self, other: &Self) -> Vec<Difference> {
        let (mut pairs, mut ways, mut found) =
            (IndexSet::<_, FxBuildHasher>::from_iter([(0, 0)]), vec![Vec::new()], Vec::new());
        for at in 0.. {
            let Some(&(own, theirs)) = pairs.get_index(at) else { break };
            let mut onward = BTreeMap::<Label, [Option<usize>; 2]>::new();
            self.steps[own].iter().for_each(|&(label, to)| onward.entry(label).or_default()[0] = Some(to));
            other.steps[theirs].iter().for_each(|&(label, to)| onward.entry(label).or_default()[1] = Some(to));
            for (label, ends) in onward {
                match ends {
                    [Some(own), Some(theirs)] if !pairs.insert((own, theirs)) => {}
                    [Some(_), Some(_)] => ways.push([&ways[at][..], &[label]].concat()),
                    [own, _] => found
                        .push(Difference { labels: [&ways[at][..], &[label]].concat(), is_in_first: own.is_some() }),
                }
            }
        }
        found
    }
}
