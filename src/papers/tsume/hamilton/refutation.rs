//! The check of the defender's strategy. It finds the forced steps between two choices by itself, and does not search.
//!
//! Suppose that the attacker can still win. Then each play of his strategy is a Hamiltonian cycle through the edges
//! *fixed* so far. So an edge is fixed too if it is the only possible way out of a vertex, or into one. Each play also
//! comes to every vertex of the defender's, who may take any edge there: so until then, all of them must stay possible.
//! Where one of these demands fails, the defender has won.

use super::Hamilton;
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{self, Referee};
use crate::search::{Key, Step, Turn};

/// A step for each vertex at which the token has several possible edges. A move is the vertex that it enters.
pub(super) type Defence = Vec<Vec<(usize, usize)>>;

type Edge = (usize, usize);
/// The edges out of a vertex, with `OUT`, or those into it, with `IN`.
type Fan = (usize, usize);
const OUT: usize = 0;
const IN: usize = 1;

pub(super) fn check(game: &Hamilton, defence: &Defence, meter: &mut Meter) -> Result<Answer, Unproven> {
    let count = game.vertex_count();
    meter.reserve(192 * count as u64)?;
    let mut fans = vec![[Vec::new(), Vec::new()]; count];
    for tail in 0..count {
        meter.tick()?;
        for head in game.successors(tail) {
            fans[tail][OUT].push((tail, head));
            fans[head][IN].push((tail, head));
        }
    }
    let mut cycle = Cycle {
        game,
        fans,
        taken: vec![[None; 2]; count],
        other_end: (0..count).collect(),
        fixed: Vec::new(),
        doubtful: (0..count).flat_map(|vertex| [(vertex, OUT), (vertex, IN)]).collect(),
        token: game.start(),
        line: Vec::new(),
    };
    checker::check(&mut cycle, Player::Second, &Step::all_of(defence), meter)
}

/// The part of the cycle that is known: disjoint paths of fixed edges.
struct Cycle<'a> {
    game: &'a Hamilton,
    fans: Vec<[Vec<Edge>; 2]>,
    /// The fixed edge of each fan.
    taken: Vec<[Option<Edge>; 2]>,
    /// It counts only at the two ends of a path.
    other_end: Vec<usize>,
    /// Each edge with the first and last vertex of the path that it made.
    fixed: Vec<(Edge, [usize; 2])>,
    /// The fans that may have lost a possible edge.
    doubtful: Vec<Fan>,
    token: usize,
    /// Before each move: the token, and the number of fixed edges.
    line: Vec<(usize, usize)>,
}

impl Cycle<'_> {
    /// The edges that can be added: they join two paths, or close the one that has every vertex.
    fn possible(&self, (vertex, side): Fan) -> impl Iterator<Item = Edge> {
        self.fans[vertex][side].iter().copied().filter(|&(tail, head)| {
            let is_last = self.fixed.len() + 1 == self.fans.len();
            self.taken[tail][OUT].or(self.taken[head][IN]).is_none() && (self.other_end[tail] != head || is_last)
        })
    }

    fn fix(&mut self, edge @ (tail, head): Edge) {
        let (first, last) = (self.other_end[tail], self.other_end[head]);
        (self.taken[tail][OUT], self.taken[head][IN]) = (Some(edge), Some(edge));
        (self.other_end[first], self.other_end[last]) = (last, first);
        self.fixed.push((edge, [first, last]));
        self.doubtful.extend(self.fans[tail][OUT].iter().map(|rival| (rival.1, IN)));
        self.doubtful.extend(self.fans[head][IN].iter().map(|rival| (rival.0, OUT)));
        self.doubtful.extend([(last, OUT), (first, IN)]);
    }

    /// Fixes all that is forced, and says whether the demands hold.
    fn take_forced_steps(&mut self, meter: &mut Meter) -> Result<bool, Exhausted> {
        while let Some(fan @ (vertex, side)) = self.doubtful.pop() {
            if self.taken[vertex][side].is_some() {
                continue;
            }
            let (width, left) = (self.fans[vertex][side].len(), self.possible(fan).count());
            meter.charge(1 + width as u64 / 16)?;
            let Some(edge @ (tail, _)) = self.possible(fan).next() else { return Ok(false) };
            let binds_defender = if side == OUT { left < width } else { left == 1 && self.fans[tail][OUT].len() > 1 };
            if binds_defender && self.game.is_defended(tail) {
                return Ok(false);
            } else if left == 1 {
                self.fix(edge);
            }
        }
        Ok(true)
    }
}

impl Referee<usize> for Cycle<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        meter.tick()?;
        let may_win = self.take_forced_steps(meter)?;
        if !may_win || self.fixed.len() == self.fans.len() {
            return Ok(Turn::WonBy(Player::first_if(may_win)));
        }
        while let Some((_, head)) = self.taken[self.token][OUT] {
            meter.tick()?;
            self.token = head;
        }
        let heads = self.possible((self.token, OUT)).map(|(_, head)| head).collect();
        Ok(Turn::ToMove(Player::first_if(!self.game.is_defended(self.token)), heads))
    }

    fn play(&mut self, head: usize) {
        self.line.push((self.token, self.fixed.len()));
        self.fix((self.token, head));
    }

    fn undo(&mut self) {
        let Some((token, kept)) = self.line.pop() else { return };
        for ((tail, head), [first, last]) in self.fixed.drain(kept..).rev() {
            (self.taken[tail][OUT], self.taken[head][IN]) = (None, None);
            (self.other_end[first], self.other_end[last]) = (tail, head);
        }
        self.token = token;
        self.doubtful.clear();
    }

    fn key(&self) -> Option<Key> {
        None
    }

    fn name(&self, head: usize) -> String {
        head.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Shrink;
    use crate::testing::{certificate, certified, for_instances, mixed, parse, unlimited, verdict};

    /// Every choice at 0 and at 3 leads to a cycle.
    const EDGES: &str = "0->1; 0->2; 1->2; 2->1; 1->3; 2->3; 3->4; 3->5; 4->5; 5->4; 4->0; 5->0";

    fn certify(statements: &str, defence: &str) -> Result<Answer, String> {
        let game = parse(&format!("digraph {{ 0 [start=true]; {statements} }}"));
        check(&game, &serde_json::from_str(defence).unwrap(), &mut unlimited()).map_err(|fault| fault.to_string())
    }

    #[test]
    fn wrong_defences_are_rejected_for_their_fault() {
        let no_cycle = "0->1; 0->2; 1->2; 2->1; 1->0; 2->0; 3->4; 3->5; 4->5; 5->4; 4->3; 5->3";
        assert_eq!(certify(no_cycle, "[[[1,1],[2,1]],[]]"), Ok(Answer::No));
        assert_eq!(certify(&format!("3 [defender=true]; {EDGES}; 3->0"), "[[[1,1],[2,1]],[]]"), Ok(Answer::No));
        for (statements, defence, fault) in [
            (no_cycle, "[]", "at the start: there is no step 0"),
            (no_cycle, "[[[1,1]],[]]", "at the start: the reply `2` is not answered"),
            (no_cycle, "[[[1,1],[2,1],[3,1]],[]]", "at the start: `3` is not legal"),
            (no_cycle, "[[[1,1],[2,0]],[]]", "after 2: `1` is not legal"),
            (EDGES, "[[[1,1],[2,1]],[]]", "after 1: the reply `4` is not answered"),
            (&format!("3 [defender=true]; {EDGES}"), "[[[1,1],[2,1]],[]]", "after 1: the strategy has no legal move"),
            (EDGES, "[[[1,1],[2,1]],[[4,2],[5,2]],[]]", "after 1; 4: the game goes to the opponent"),
        ] {
            assert_eq!(certify(statements, defence), Err(fault.to_owned()));
        }
    }

    #[test]
    fn both_answers_are_certified_and_no_certificate_proves_a_twins_opposite() {
        let mut opposites = 0;
        for_instances(300, mixed(1..=8, 4), |game: &Hamilton| {
            let own = certificate(game).unwrap();
            for twin in game.shrink().filter(|twin| verdict(twin) != verdict(game)) {
                opposites += 1;
                for (instance, foreign) in [(&twin, &own), (game, &certificate(&twin).unwrap())] {
                    assert!(
                        certified(instance, foreign).is_err()
                            || certified(instance, foreign).ok() == verdict(instance).answer()
                    );
                }
            }
        });
        assert!(opposites >= 100, "{opposites}");
    }
}
