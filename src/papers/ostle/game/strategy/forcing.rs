//! The checker's own proofs that a reply loses. It plays each line to the end of the game, and knows no pattern.
//!
//! A proof notes the cells that it reads, and how many rings along the edge it needs as they are. It then holds in
//! every position that agrees on those. So if a player loses by passing, he loses by every move that scores nothing
//! and changes none of them, and only his other moves must be played. No-undo does not spoil that: the move that it
//! forbids starts from a cell that has just changed.

use crate::core::{Exhausted, Meter, Side, Square};
use crate::papers::ostle::game::rules::{Position, RIM_DEPTH};
use crate::papers::ostle::game::{Cell, Move};

/// The rings that a proof needs, or `None` if none is found.
type Proof = Result<Option<i32>, Exhausted>;

pub(super) struct Prover<'a> {
    position: &'a mut Position,
    meter: &'a mut Meter,
    read: Vec<Square>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(position: &'a mut Position, meter: &'a mut Meter) -> Self {
        Self { position, meter, read: Vec::new() }
    }

    /// If the mover would lose by passing, some legal moves. All others lose.
    pub(super) fn replies_to_try(&mut self) -> Result<Option<Vec<Move>>, Exhausted> {
        Ok(self.replies(true)?.map(|(replies, _)| replies))
    }

    /// Whether a legal move is proved to lose.
    pub(super) fn refutes(&mut self, reply: Move) -> Result<bool, Exhausted> {
        self.read.clear();
        Ok(self.after(reply, |prover| prover.wins(true))?.is_some())
    }

    fn after(&mut self, legal: Move, prove: impl FnOnce(&mut Self) -> Proof) -> Proof {
        self.read.extend(self.position.span(legal));
        self.position.probe(legal);
        let proof = prove(self);
        self.position.undo();
        proof
    }

    /// That the mover wins by captures. If he `may_prepare`, a step towards a corner may come before the last one.
    fn wins(&mut self, may_prepare: bool) -> Proof {
        self.position.pay(self.meter)?;
        let (mover, mark) = (self.position.mover(), self.read.len());
        let needs = self.position.needs(mover);
        // Each point that he needs may cost a ring, and the position lists only so many.
        if self.position.winner().is_some() || needs > RIM_DEPTH as u32 {
            return Ok((needs == 0).then_some(0));
        }
        let captures = self.captures();
        let steps = if may_prepare && needs == 1 && captures.is_empty() { self.corner_steps() } else { Vec::new() };
        for &tried in captures.iter().chain(&steps) {
            self.read.truncate(mark);
            if let Some(rings) = self.after(tried, |prover| prover.loses(may_prepare && steps.is_empty()))? {
                return Ok(Some(rings));
            }
        }
        Ok(None)
    }

    /// That the mover loses, whatever he does.
    fn loses(&mut self, may_prepare: bool) -> Proof {
        if let Some(winner) = self.position.winner() {
            return Ok((winner != self.position.mover()).then_some(0));
        }
        let Some((replies, mut rings)) = self.replies(may_prepare)? else { return Ok(None) };
        for reply in replies {
            let Some(needed) = self.after(reply, |prover| prover.wins(may_prepare))? else { return Ok(None) };
            rings = rings.max(needed);
        }
        Ok(Some(rings))
    }

    /// The moves that might meet a threat, and the rings on which that list depends. A ring changes only if something
    /// moves that stands in it or in the next.
    fn replies(&mut self, may_prepare: bool) -> Result<Option<(Vec<Move>, i32)>, Exhausted> {
        let mut replies = self.captures();
        if !replies.is_empty() && self.position.needs(self.position.mover()) == 1 {
            return Ok(None);
        }
        let mark = self.read.len();
        self.position.pass();
        let threat = self.wins(may_prepare);
        self.position.undo();
        let Some(rings) = threat? else { return Ok(None) };
        let mut zone = self.read.split_off(mark);
        if rings > 0 {
            zone.extend(self.position.rim(rings));
        }
        zone.sort_unstable();
        zone.dedup();
        for cell in zone {
            Side::ALL.into_iter().for_each(|way| self.add_moves_through(cell, way, &mut replies));
        }
        replies.sort_unstable();
        replies.dedup();
        Ok(Some((replies, rings + 1)))
    }

    fn look(&mut self, cell: Square) -> Option<Cell> {
        self.read.push(cell);
        self.position.at(cell)
    }

    /// The legal moves in one direction that start on `cell`, or behind it with only pieces in between.
    fn add_moves_through(&mut self, cell: Square, way: Side, moves: &mut Vec<Move>) {
        for from in (0..).map(|back| cell.shifted(way, -back)) {
            let Some(content) = self.look(from) else { break };
            if content != Cell::Empty && self.position.is_legal(Move::new(from, way)) {
                moves.push(Move::new(from, way));
            }
            if from != cell && !matches!(content, Cell::Piece(_)) {
                break;
            }
        }
    }

    /// The mover's moves that score. It reads every hole with its neighbours, and depends on the outer ring.
    fn captures(&mut self) -> Vec<Move> {
        let (mut captures, victim) = (Vec::new(), Some(Cell::Piece(self.position.mover().other())));
        let position = &*self.position;
        self.read.extend(position.holes());
        let mut brinks = Vec::new();
        for &hole in position.holes() {
            self.read.extend(Side::ALL.map(|way| hole.next(way)));
            let sides = Side::ALL.into_iter().map(|way| (hole.next(way.opposite()), way));
            brinks.extend(sides.filter(|&(cell, _)| position.at(cell) == victim));
        }
        for cell in position.rim(0).filter(|&cell| position.at(cell) == victim) {
            let outwards = Side::ALL.into_iter().filter(|&way| position.at(cell.next(way)).is_none());
            brinks.extend(outwards.map(|way| (cell, way)));
        }
        brinks.into_iter().for_each(|(cell, way)| self.add_moves_through(cell, way, &mut captures));
        captures
    }

    /// Mere guesses: the steps along an edge that end next to an opposing piece in a corner.
    fn corner_steps(&self) -> Vec<Move> {
        let (position, far) = (&*self.position, self.position.far_corner());
        let corners = [Square::new(0, 0), Square::new(far.x, 0), Square::new(0, far.y), far].into_iter();
        let held = corners.filter(|&corner| position.at(corner) == Some(Cell::Piece(position.mover().other())));
        let starts = held.flat_map(|corner| Side::ALL.map(|way| (corner.shifted(way, -2), way)));
        let own = starts.filter(|&(from, _)| position.at(from) == Some(Cell::Piece(position.mover())));
        own.map(|(from, way)| Move::new(from, way)).filter(|&step| position.is_legal(step)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::papers::ostle::game::tests::{skirmish, start};
    use crate::testing::{for_drawn, unlimited};
    use itertools::Itertools;

    #[test]
    fn a_reply_that_is_left_out_loses_and_so_does_each_that_the_solver_leaves_out() {
        let draw = |random: &mut Random| skirmish(random, 9);
        for_drawn(3000, draw, |board, random| {
            let (mut position, meter) = (start(board), &mut unlimited());
            if let Some(&first) = random.pick(&position.legal_moves().collect_vec()) {
                position.play(first);
            }
            let is_open = position.winner().is_none();
            for reply in position.legal_moves().filter(|_| is_open).collect_vec() {
                let is_pruned = crate::papers::ostle::game::solver::is_pruned(&mut position, reply);
                let mut prover = Prover::new(&mut position, meter);
                let is_left_out = prover.replies_to_try().unwrap().is_some_and(|tried| !tried.contains(&reply));
                assert!(prover.refutes(reply).unwrap() || !is_left_out && !is_pruned, "{reply}");
            }
        });
    }
}
