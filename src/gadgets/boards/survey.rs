//! The behaviours that a game's small drawings have.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::anneal::Neighbourhood;
use super::claim::LETTERS;
use super::{Behaviour, BoardGadget, Game, Kind};
use crate::core::{Error, Random};
use crate::gadgets::GadgetSearch;

/// A larger automaton is no gadget that a proof would use.
const MOST_STATES: usize = 8;
const FEW_PORTS: usize = 4;
const WALK: usize = 400;
const BATCH: u64 = 16;

pub(crate) struct Example {
    pub name: Option<&'static str>,
    pub behaviour: Behaviour,
    pub gadget: BoardGadget,
}

/// Named ones first, then the simplest. Two that differ only in the names of their ports are one.
///
/// Half of the walks start from a drawing that has been kept, so rare behaviours get their neighbours explored.
pub(crate) fn survey(
    game: &Game,
    kind: Option<Kind>,
    ports: &[usize],
    size: (usize, usize),
    search: &GadgetSearch,
) -> Result<Vec<Example>, Error> {
    let kind = kind
        .or_else(|| [Kind::Traversal, Kind::Slide, Kind::Table].into_iter().find(|&kind| game.require(kind).is_ok()))
        .unwrap_or(Kind::Slide);
    let blanks = ports.iter().map(|&count| BoardGadget::blank(game.clone(), kind, LETTERS[..count].into(), size));
    let fitting = blanks.enumerate().filter(|(index, blank)| *index == 0 || blank.is_ok());
    let blanks: Vec<BoardGadget> = fitting.map(|(_, blank)| blank).try_collect()?;
    let (neighbourhood, mut kept) =
        (Neighbourhood::free(&blanks[0]), BTreeMap::<(usize, Vec<String>), (BoardGadget, Behaviour)>::new());
    let mut forms = FxHashMap::default();
    for batch in (0..).take_while(|_| !search.is_over()) {
        let known = kept.values().map(|(gadget, _)| gadget).collect_vec();
        let walk = |index| {
            let random = &mut Random::for_case(search.seed, index);
            let inherited = random.pick(&known).filter(|_| index % 2 == 0).map(|&known| known.clone());
            let mut current =
                inherited.unwrap_or_else(|| neighbourhood.fresh(&blanks[random.below(blanks.len())], random));
            let mut met = FxHashMap::<_, BoardGadget>::default();
            for _ in (0..WALK).take_while(|_| search.goes_on()) {
                let next = neighbourhood.change(&current, random);
                let Some(behaviour) = next
                    .quick_behaviour(&search.budget)
                    .filter(|it| it.states() <= Some(MOST_STATES) && uses_every_port(it, &next))
                else {
                    continue;
                };
                let smallest = met.entry((next.ports.len(), behaviour)).or_insert_with(|| next.clone());
                if next.open_cells() < smallest.open_cells() {
                    *smallest = next.clone();
                }
                current = next;
            }
            met.into_iter().collect_vec()
        };
        let met: Vec<_> = (BATCH * batch..BATCH * (batch + 1)).into_par_iter().flat_map_iter(walk).collect();
        for ((ports, behaviour), gadget) in met {
            let form = forms.entry((ports, behaviour.clone())).or_insert_with(|| least_form(&behaviour, ports, search));
            let Some(form) = form.clone().map(|lines| (ports, lines)) else { continue };
            if kept.get(&form).is_none_or(|(smallest, _)| gadget.open_cells() < smallest.open_cells()) {
                kept.insert(form, (gadget, behaviour));
            }
        }
    }
    let examples = kept.into_values().map(|(gadget, behaviour)| Example {
        name: gadget.name(&behaviour).map(|(name, _)| name),
        behaviour,
        gadget,
    });
    Ok(examples
        .sorted_by_key(|it| (it.name.is_none(), it.gadget.ports.len(), it.behaviour.states(), it.gadget.open_cells()))
        .collect())
}

/// The same lines for each way of naming the ports. `None` if those ways are many and the time is up.
fn least_form(behaviour: &Behaviour, ports: usize, search: &GadgetSearch) -> Option<Vec<String>> {
    let lines = |moved: Vec<usize>| {
        (ports <= FEW_PORTS || !search.is_over())
            .then(|| behaviour.relabelled(&moved).lines(&LETTERS[..ports]))
            .ok_or(())
    };
    (0..ports).permutations(ports).map(lines).process_results(|all| all.min()).ok()?
}

/// A gadget with an idle port is one with fewer ports.
fn uses_every_port(behaviour: &Behaviour, gadget: &BoardGadget) -> bool {
    let rows = behaviour.rows(&gadget.letters).into_iter().map(|(row, _)| row);
    let words = behaviour.steps().map(|(_, label, _)| behaviour.word(label, &gadget.letters)).chain(rows).collect_vec();
    gadget.letters.iter().enumerate().all(|(port, &letter)| match gadget.kind {
        Kind::Traversal => words.iter().any(|word| word.contains(letter)),
        Kind::Slide | Kind::Table => !words.iter().map(|word| word.as_bytes()[port]).all_equal(),
    })
}
