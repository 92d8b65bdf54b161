//! Wins by force that need no search of the whole board, and the only pruning that Ostle has.
//!
//! A player *wins the race* if he can reach his points by captures alone, or finish with the corner trap, whatever the
//! opponent does in between. The proof of that looks at a few cells only, its *zone*, and so holds in every position
//! that agrees on them. Hence, if the mover would lose the race by passing, he loses it by every move that scores
//! nothing and changes no cell of that zone. Such a move cannot make no-undo forbid one of the winner's moves either:
//! the forbidden move starts from a cell that has just changed.

use smallvec::SmallVec;

use crate::core::{Exhausted, Meter, Player, Side, Square};
use crate::papers::ostle::game::rules::{Position, RIM_DEPTH};
use crate::papers::ostle::game::{Cell, Move};

/// The most points that a race may be for. Each one widens a zone's margin by a cell, and deepens the recursion.
const MAX_POINTS: u32 = RIM_DEPTH as u32;

pub(super) type Moves = SmallVec<[Move; 8]>;

/// The cells that a proof has looked at.
#[derive(Default)]
struct Zone {
    cells: Vec<Square>,
    /// It also holds this many rings of cells along the edge.
    margin: i32,
}

/// Where a proof reports the cells that it looks at. Most callers want only the result, and pass `()`.
trait Log {
    fn note(&mut self, _cell: Square) {}

    fn note_margin(&mut self, _rings: i32) {}

    fn note_span(&mut self, _position: &Position, _played: Move) {}

    fn absorb(&mut self, zone: &Zone) {
        zone.cells.iter().for_each(|&cell| self.note(cell));
        self.note_margin(zone.margin);
    }
}

impl Log for () {}

impl Log for Zone {
    fn note(&mut self, cell: Square) {
        self.cells.push(cell);
    }

    fn note_margin(&mut self, rings: i32) {
        self.margin = self.margin.max(rings);
    }

    fn note_span(&mut self, position: &Position, played: Move) {
        self.cells.extend(position.span(played));
    }
}

impl Position {
    /// The first move of a race that the mover wins. The game must not be over.
    pub(super) fn race_winning_move(&mut self, meter: &mut Meter) -> Result<Option<Move>, Exhausted> {
        self.win_race(&mut (), meter)
    }

    /// Whether the move loses the game, or the race.
    pub(super) fn loses_race(&mut self, played: Move, meter: &mut Meter) -> Result<bool, Exhausted> {
        self.is_refuted(played, &mut (), meter)
    }

    /// If the mover would lose the race by passing, the legal moves that might avoid that. All others lose it.
    pub(super) fn urgent_moves(&mut self, meter: &mut Meter) -> Result<Option<Moves>, Exhausted> {
        self.relevant_moves(&mut (), meter)
    }

    /// The urgent moves that do not lose the race, and the cells on which it depends that all other moves do.
    /// The rings along the edge count too, but are not listed.
    pub(super) fn defences(&mut self, meter: &mut Meter) -> Result<Option<(Moves, Vec<Square>)>, Exhausted> {
        let mut zone = Zone::default();
        let Some(urgent) = self.relevant_moves(&mut zone, meter)? else { return Ok(None) };
        let mut defences = Moves::new();
        for candidate in urgent {
            zone.note_span(self, candidate);
            if !self.is_refuted(candidate, &mut zone, meter)? {
                defences.push(candidate);
            }
        }
        Ok(Some((defences, zone.cells)))
    }

    /// The moves by which `colour` would score if it were his turn. No-undo never forbids one.
    pub(super) fn captures(&self, colour: Player) -> Moves {
        self.watch_captures(colour, &mut ())
    }

    /// The legal moves that might give the mover a capture, or take one from the opponent.
    pub(super) fn sharp_moves(&self, meter: &mut Meter) -> Result<Moves, Exhausted> {
        let mut zone = Zone::default();
        self.watch_captures(self.mover(), &mut zone);
        self.watch_captures(self.mover().other(), &mut zone);
        self.moves_into(&mut zone, Moves::new(), meter)
    }

    fn win_race(&mut self, zone: &mut impl Log, meter: &mut Meter) -> Result<Option<Move>, Exhausted> {
        self.pay(meter)?;
        let needs = self.needs(self.mover());
        if needs > MAX_POINTS {
            return Ok(None);
        }
        for &capture in &self.captures(self.mover()) {
            let mut rest = Zone::default();
            if needs == 1 || self.leaves_no_defence(capture, &mut rest, meter)? {
                zone.note_span(self, capture);
                zone.absorb(&rest);
                return Ok(Some(capture));
            }
        }
        Ok(if needs == 1 { self.spring_corner_trap(zone) } else { None })
    }

    fn leaves_no_defence(&mut self, capture: Move, zone: &mut Zone, meter: &mut Meter) -> Result<bool, Exhausted> {
        self.probe(capture);
        let wins_at_once = self.needs(self.mover()) == 1 && !self.captures(self.mover()).is_empty();
        let defences = if wins_at_once { None } else { self.relevant_moves(zone, meter)? };
        let mut hopeless = defences.is_some();
        for defence in defences.into_iter().flatten() {
            zone.note_span(self, defence);
            if !self.is_refuted(defence, zone, meter)? {
                hopeless = false;
                break;
            }
        }
        self.undo();
        zone.cells.sort_unstable();
        zone.cells.dedup();
        Ok(hopeless)
    }

    fn is_refuted(&mut self, played: Move, zone: &mut impl Log, meter: &mut Meter) -> Result<bool, Exhausted> {
        self.probe(played);
        let refuted = match self.winner() {
            Some(winner) => winner == self.mover(),
            None => self.win_race(zone, meter)?.is_some(),
        };
        self.undo();
        Ok(refuted)
    }

    /// A move that drops an own piece outside the zone only brings the opponent's win nearer.
    fn relevant_moves(&mut self, zone: &mut impl Log, meter: &mut Meter) -> Result<Option<Moves>, Exhausted> {
        let mut threat = Zone { cells: Vec::with_capacity(128), margin: 0 };
        self.pass();
        let threatened = self.win_race(&mut threat, meter)?.is_some();
        self.undo();
        if !threatened {
            return Ok(None);
        }
        let moves = self.moves_into(&mut threat, self.watch_captures(self.mover(), zone), meter)?;
        zone.absorb(&threat);
        Ok(Some(moves))
    }

    /// The trap, in any corner and either way round, for White to move and in need of one point:
    ///
    /// ```text
    /// B.W    White closes the gap. Black cannot shield his piece, which stands on two edges,
    /// ?W?    and either step that it can take leaves it on an edge, in line with the white piece at (1,1).
    /// ?x?    With no piece at x, closing the gap gives Black no new capture; he must not have a winning one already.
    /// ```
    fn spring_corner_trap(&self, zone: &mut impl Log) -> Option<Move> {
        use Side::{East, North, South, West};
        let (own, victim) = (Some(Cell::Piece(self.mover())), self.mover().other());
        let Square { x, y } = self.far_corner();
        for (x, y, across, down) in [(0, 0, East, South), (x, 0, West, South), (0, y, East, North), (x, y, West, North)]
        {
            let corner = Square::new(x, y);
            if self.at(corner) != Some(Cell::Piece(victim)) {
                continue;
            }
            for (along, inwards) in [(across, down), (down, across)] {
                let gap = corner.next(along);
                let (closer, post, behind) = (gap.next(along), gap.next(inwards), gap.shifted(inwards, 2));
                if self.at(gap) == Some(Cell::Empty)
                    && [self.at(closer), self.at(post)] == [own; 2]
                    && !matches!(self.at(behind), Some(Cell::Piece(_)))
                    && self.is_legal(Move::new(closer, along.opposite()))
                    && (self.needs(victim) > 1 || self.watch_captures(victim, zone).is_empty())
                {
                    [corner, gap, closer, post, behind].into_iter().for_each(|cell| zone.note(cell));
                    return Some(Move::new(closer, along.opposite()));
                }
            }
        }
        None
    }

    /// The captures of `colour`. They are the same wherever the cells added to `zone` are.
    fn watch_captures<L: Log>(&self, colour: Player, zone: &mut L) -> Moves {
        let mut captures = Moves::new();
        let mut look_behind = |victim: Square, fall: Side, zone: &mut L| {
            zone.note(victim);
            if self.at(victim) == Some(Cell::Piece(colour.other())) {
                self.add_pushers(victim, fall, colour, &mut captures, zone);
            }
        };
        for &hole in self.holes() {
            zone.note(hole);
            Side::ALL.into_iter().for_each(|fall| look_behind(hole.next(fall.opposite()), fall, zone));
        }
        zone.note_margin(1);
        for victim in self.rim(0).filter(|&point| self.at(point) == Some(Cell::Piece(colour.other()))) {
            let outwards = Side::ALL.into_iter().filter(|&fall| self.at(victim.next(fall)).is_none());
            outwards.for_each(|fall| look_behind(victim, fall, zone));
        }
        captures
    }

    /// The moves of `colour` that push a piece into `target` from behind.
    #[inline]
    fn add_pushers(&self, target: Square, direction: Side, colour: Player, moves: &mut Moves, zone: &mut impl Log) {
        let back = direction.opposite();
        zone.note(target.next(back));
        for (point, owner) in self.line(target.next(back), back) {
            zone.note(point.next(back));
            if owner == colour {
                moves.push(Move::new(point, direction));
            }
        }
    }

    /// Adds to `moves` every legal move that changes a cell of `zone`, and to `zone` the cells that show there are no
    /// others. A cell of the margin changes only if something moves that stands in the margin or next to it.
    fn moves_into(&self, zone: &mut Zone, mut moves: Moves, meter: &mut Meter) -> Result<Moves, Exhausted> {
        if zone.margin > 0 {
            zone.cells.extend(self.rim(zone.margin));
            zone.margin += 1;
        }
        zone.cells.sort_unstable();
        zone.cells.dedup();
        for index in 0..zone.cells.len() {
            self.pay(meter)?;
            let target = zone.cells[index];
            let Some(content) = self.at(target) else { continue };
            for direction in Side::ALL {
                let behind = target.next(direction.opposite());
                if content == Cell::Hole || content == Cell::Piece(self.mover()) {
                    moves.push(Move::new(target, direction));
                } else if content == Cell::Empty && self.at(behind) == Some(Cell::Hole) {
                    moves.push(Move::new(behind, direction));
                }
                self.add_pushers(target, direction, self.mover(), &mut moves, zone);
            }
        }
        moves.sort_unstable();
        moves.dedup();
        moves.retain(|candidate| self.is_legal(*candidate));
        Ok(moves)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::core::{Problem, Random};
    use crate::papers::ostle::game::Ostle;
    use crate::papers::ostle::game::tests::{skirmish, skirmishes, start, wins_within};
    use crate::testing::{for_drawn, for_instances, parse, unlimited};

    #[test]
    fn a_won_race_survives_any_piece_outside_its_zone() {
        let mut edits = [0; 3];
        for_instances(6000, skirmishes(9), |game| {
            let (mut position, mut zone) = (start(game), Zone::default());
            if game.points == 1 && edits[0] > 2000 || position.win_race(&mut zone, &mut unlimited()).unwrap().is_none()
            {
                return;
            }
            let (width, height) = (game.width as i32, game.height as i32);
            let inside = iproduct!(zone.margin..width - zone.margin, zone.margin..height - zone.margin);
            for point in inside.map(|(x, y)| Square::new(x, y)).filter(|point| !zone.cells.contains(point)) {
                let mut cells: BTreeMap<_, _> = game.cells.iter().copied().collect();
                cells.insert(point, Cell::WHITE);
                let edited = Ostle { cells: cells.into_iter().collect(), ..game.clone() };
                assert!(start(&edited).race_winning_move(&mut unlimited()).unwrap().is_some(), "{}", edited.write());
                edits[game.points as usize - 1] += 1;
            }
        });
        assert!(edits.iter().all(|&count| count >= 20), "{edits:?}");
    }

    #[test]
    fn every_move_that_changes_a_zone_is_found() {
        for_instances(100, skirmishes(7), |game| {
            let mut position = start(game);
            let (width, height) = (game.width as i32, game.height as i32);
            for point in iproduct!(0..width, 0..height).map(|(x, y)| Square::new(x, y)) {
                let mut zone = Zone { cells: vec![point], margin: 0 };
                let found = position.moves_into(&mut zone, Moves::new(), &mut unlimited()).unwrap();
                let before = position.at(point);
                for other in position.legal_moves().filter(|played| !found.contains(played)).collect::<Vec<_>>() {
                    position.probe(other);
                    assert_eq!(position.at(point), before, "{other} changes {point}");
                    position.undo();
                }
            }
        });
    }

    #[test]
    fn a_zone_that_asks_for_moves_depends_on_one_more_ring() {
        let position = start(&skirmish(&mut Random::new(1), 7));
        for (margin, widened) in [(0, 0), (1, 2), (2, 3)] {
            let mut zone = Zone { cells: Vec::new(), margin };
            position.moves_into(&mut zone, Moves::new(), &mut unlimited()).unwrap();
            assert_eq!(zone.margin, widened);
        }
    }

    #[test]
    fn a_capture_in_reply_does_not_save_a_player_who_is_behind() {
        let mut position =
            start(&parse("points: 2\n....BW\n......\nBW....\n......\n......\n....BW\n......\n......\n....BW"));
        assert!(position.race_winning_move(&mut unlimited()).unwrap().is_some());
    }

    #[test]
    fn a_won_race_is_a_win_over_all_moves() {
        let mut by_points = [0; 3];
        for_instances(6000, skirmishes(6), |game| {
            let mut position = start(game);
            let Some(first) = position.race_winning_move(&mut unlimited()).unwrap() else { return };
            position.play(first);
            // Trying short wins first keeps this quick.
            let wins = (0..=game.points).any(|moves| wins_within(&mut position, Player::BLACK, 2 * moves));
            assert!(wins, "{first}");
            by_points[game.points as usize - 1] += 1;
        });
        assert!(by_points.iter().all(|&count| count >= 10), "{by_points:?}");
    }

    #[test]
    fn every_move_outside_a_zone_loses_the_race() {
        let mut pruned = [0; 3];
        for_drawn(40_000, skirmishes(9), |game, random| {
            let mut position = start(game);
            if let Some(&opening) = random.pick(&position.legal_moves().collect_vec()) {
                position.play(opening);
            }
            if position.winner().is_some() {
                return;
            }
            let defences = position.defences(&mut unlimited()).unwrap().map(|(moves, _)| moves.to_vec());
            let urgent = position.urgent_moves(&mut unlimited()).unwrap();
            let holds = |each: &Move| !position.loses_race(*each, &mut unlimited()).unwrap();
            assert_eq!(defences, urgent.clone().map(|urgent| urgent.into_iter().filter(holds).collect()));
            let Some(urgent) = urgent else { return };
            for other in position.legal_moves().filter(|each| !urgent.contains(each)).collect_vec() {
                assert!(position.loses_race(other, &mut unlimited()).unwrap(), "{other}");
                pruned[game.points as usize - 1] += 1;
            }
        });
        assert!(pruned.iter().all(|&count| count >= 50), "{pruned:?}");
    }
}
