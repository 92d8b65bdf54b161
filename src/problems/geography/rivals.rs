//! The rivals of Geography: the same game under slightly wrong rules.

use itertools::Itertools;

use super::Geography;
use crate::core::{Answer, Instance, Player, Problem, Rival, Rivals, cores};

/// A search that needs more steps has no answer.
const STEPS: u32 = 3000;
/// This also bounds the depth of the search.
const MOST_EDGES: usize = 400;
const FEW_PLIES: usize = 7;

/// Their cores have the restricted form.
pub(crate) fn rivals() -> Rivals {
    let all = vec![
        Rival { name: "revisits allowed", decide: with_revisits },
        Rival {
            name: "each edge used once, in place of each vertex",
            decide: |it| under(it, |path, head, _| !path.windows(2).contains(&[path[path.len() - 1], head].as_slice())),
        },
        Rival {
            name: "the start may be entered again",
            decide: |it| under(it, |path, head, _| !path[1..].contains(&head)),
        },
        Rival {
            name: "few moves",
            decide: |it| {
                under(it, |path, head, _| {
                    !path.contains(&head) && (path.len() <= FEW_PLIES || mover(path) == Player::Second)
                })
            },
        },
        Rival { name: "the first player plays greedily", decide: |it| greedy(it, Player::First) },
        Rival { name: "the second player plays greedily", decide: |it| greedy(it, Player::Second) },
    ];
    Rivals { cores: cores!("geography-restricted"), read: Box::new(|it| Geography::read(it).map(Instance::new)), all }
}

fn mover(path: &[usize]) -> Player {
    Player::first_if(path.len() % 2 == 1)
}

/// That player always moves to the vertex with the fewest ways on.
fn greedy(instance: &Instance, player: Player) -> Option<Answer> {
    under(instance, |path, head, game| {
        let open = |vertex| game.successors(vertex).filter(|next| !path.contains(next));
        let best = || open(path[path.len() - 1]).min_by_key(|&next| (open(next).count(), next));
        if mover(path) == player { best() == Some(head) } else { !path.contains(&head) }
    })
}

type IsLegal<'a> = dyn Fn(&[usize], usize, &Geography) -> bool + 'a;

/// The answer if `is_legal` says whether the token may go on from the path so far to a vertex.
fn under(instance: &Instance, is_legal: impl Fn(&[usize], usize, &Geography) -> bool) -> Option<Answer> {
    fn wins(game: &Geography, path: &mut Vec<usize>, is_legal: &IsLegal, steps: &mut u32) -> Option<bool> {
        *steps = steps.checked_sub(1)?;
        for head in game.successors(path[path.len() - 1]) {
            if is_legal(path, head, game) {
                path.push(head);
                let reply_wins = wins(game, path, is_legal, steps)?;
                path.pop();
                if !reply_wins {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
    let game = small(instance)?;
    wins(game, &mut vec![game.start()], &is_legal, &mut { STEPS }).map(Answer::from)
}

fn small(instance: &Instance) -> Option<&Geography> {
    Some(instance.get::<Geography>()).filter(|game| game.vertex_count().max(game.adjacency.edge_count()) <= MOST_EDGES)
}

/// Endless play is no win.
fn with_revisits(instance: &Instance) -> Option<Answer> {
    let game = small(instance)?;
    let (vertices, mut is_won) = (0..game.vertex_count(), vec![false; game.vertex_count()]);
    let is_lost = |is_won: &[bool], vertex| game.successors(vertex).all(|next| is_won[next]);
    while let Some(won) = vertices.clone().find(|&at| !is_won[at] && game.successors(at).any(|it| is_lost(&is_won, it)))
    {
        is_won[won] = true;
    }
    Some(is_won[game.start()].into())
}
