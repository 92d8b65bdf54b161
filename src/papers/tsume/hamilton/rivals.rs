//! The rivals of the Hamiltonian-cycle game.

use petgraph::algo::kosaraju_scc;

use super::Hamilton;
use crate::core::{Answer, Budget, Goal, Instance, Problem, Rival, Rivals, Solver, cores};
use crate::problems::graphs::Graph;

/// A rival that needs more has no answer.
const NODES: u64 = 5000;

pub(super) fn rivals() -> Rivals {
    let all = vec![
        Rival {
            name: "strongly connected",
            decide: |it| Some((kosaraju_scc(&it.get::<Hamilton>().adjacency).len() == 1).into()),
        },
        Rival { name: "the attacker picks for the defender", decide: |it| undefended(it.get(), |_, _| true) },
        Rival {
            name: "the defender always picks his first edge",
            decide: |it| {
                undefended(it.get(), |game, (tail, head)| !game.is_defended(tail) || game.successors(tail)[0] == head)
            },
        },
    ];
    Rivals { cores: cores!("hamilton"), read: Box::new(|source| Hamilton::read(source).map(Instance::new)), all }
}

/// Whether the edges that are kept have a Hamiltonian cycle.
fn undefended(game: &Hamilton, keeps: fn(&Hamilton, (usize, usize)) -> bool) -> Option<Answer> {
    let graph = Graph::of_game(game.vertex_count(), game.start(), game.edges().filter(|&edge| keeps(game, edge)));
    let meter = &mut Budget::default().start(NODES).without_refutations();
    <Hamilton as Problem>::Solver::solve(&Hamilton::on(graph), Goal::Answer, meter).ok().map(|solution| solution.answer)
}
