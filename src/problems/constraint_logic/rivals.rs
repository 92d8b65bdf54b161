//! The rivals of constraint logic.

use std::iter::repeat_n;

use itertools::Itertools;

use super::machine::{LEAST_INFLOW, Machine};
use crate::core::{Answer, Budget, Instance, Player, Rival, Rivals, cores};
use crate::problems::lists::edited;
use crate::problems::question::{PlayKind, asked, rivals_by_moves};
use crate::sat::Clauses;
use crate::sat::rivals::by_dpll;

/// A rival that needs more has no answer.
const NODES: u64 = 3000;

pub(super) fn of(play: PlayKind) -> Rivals {
    let mut all = vec![
        Rival { name: "a legal end state exists", decide: |it| has_end_state(asked(it)) },
        Rival {
            name: "weights ignored",
            decide: |it| {
                answer(edited(asked(it), |it: &mut Machine| it.edges.iter_mut().for_each(|edge| edge.weight = 2)))
            },
        },
    ];
    all.extend(rivals_by_moves::<Machine>());
    all.push(match play {
        PlayKind::Puzzle => Rival { name: "each edge reversed once", decide: |it| each_edge_once(asked(it)) },
        PlayKind::Game => Rival { name: "the second player never moves", decide: unopposed },
    });
    let cores = if play == PlayKind::Puzzle { cores!("ncl") } else { cores!("bounded-2cl") };
    Rivals { cores, read: Box::new(move |source| Ok(Machine::read(play, source)?.into())), all }
}

fn answer(machine: Machine) -> Option<Answer> {
    machine.by_moves().restricted(None, |_, _, _, _| true)
}

fn each_edge_once(machine: &Machine) -> Option<Answer> {
    machine
        .by_moves()
        .restricted(None, |reversed, _, _, &edge| !reversed[edge] && machine.edges[edge].owner == Player::First)
}

fn unopposed(instance: &Instance) -> Option<Answer> {
    each_edge_once(&edited(asked(instance), |machine: &mut Machine| machine.targets.truncate(1)))
}

/// A variable says whether its edge is reversed.
fn has_end_state(machine: &Machine) -> Option<Answer> {
    let meter = &mut Budget::default().start(NODES);
    let mut clauses = Clauses::new(meter);
    let reversed = clauses.variables(machine.edges.len()).ok()?;
    clauses.add([reversed[machine.targets[0]]]).ok()?;
    for vertex in machine.is_free.iter().positions(|is_free| !is_free) {
        let units = machine.edges_at(vertex).into_iter().flat_map(|index| {
            let edge = machine.edges[index];
            repeat_n(if edge.tail == vertex { reversed[index] } else { !reversed[index] }, edge.weight.min(2) as usize)
        });
        // Two of the units flow in if one does besides any given one.
        let units = units.collect_vec();
        for others in units.iter().copied().combinations(units.len() + 1 - LEAST_INFLOW as usize) {
            clauses.add(others).ok()?;
        }
    }
    by_dpll(&clauses.into_cnf())
}
