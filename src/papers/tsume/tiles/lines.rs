//! Every line of play of one visit to a tile, under the rules that the solver uses.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;

use super::tile::{TILE_SIDE, Tile, glyph, letter};
use super::{End, Stay};
use crate::core::picture::Step;
use crate::core::{Exhausted, Meter, Player, Side, Square};
use crate::gadgets::Failure;
use crate::papers::tsume::game::{Kind, Move, Played, Position};

/// The search is recursive, and a longer line leaves a claim undecided. The built-in tiles need 50 plies.
const LONGEST_LINE: usize = 300;

pub(super) struct Line {
    pub moves: Vec<Played>,
    pub end: End,
}

/// A set of the tile's exits, as bits in the order of [`Tile::exits`]: those beyond which the attacker would win.
pub(super) type Prospect = usize;
pub(super) const PROSPECTS: usize = 4;

pub(super) struct Lines {
    pub all: Vec<Line>,
    /// For each prospect, the line that best play follows.
    principal: [usize; PROSPECTS],
    /// Whether the attacker was ever to move without a pawn in hand. If not, more pawns would change nothing.
    pub lacked_a_pawn: bool,
}

impl Line {
    pub(super) fn is_won(&self, tile: &Tile, prospect: Prospect) -> bool {
        match self.end {
            End::Exit(side) => is_promising(tile, prospect, side),
            end => end == End::Mate,
        }
    }
}

pub(super) fn is_promising(tile: &Tile, prospect: Prospect, exit: Side) -> bool {
    tile.exits.iter().position(|&side| side == exit).is_some_and(|bit| prospect >> bit & 1 == 1)
}

impl Lines {
    /// Plays on until the king leaves the tile at `origin`, and holds every line to `stay` if that is given.
    /// The position is left as it was unless a line is rejected.
    pub(super) fn explore(
        tile: &Tile,
        origin: Square,
        stay: Option<Stay>,
        position: &mut Position,
        meter: &mut Meter,
    ) -> Result<Self, Failure> {
        let lines = Self { all: Vec::new(), principal: [0; PROSPECTS], lacked_a_pawn: false };
        let mut explorer =
            Explorer { tile, origin, stay, position, meter, history: Vec::new(), states: Vec::new(), lines };
        let principal = explorer.search(0)?;
        Ok(Self { principal, ..explorer.lines })
    }

    pub(super) fn principal(&self, prospect: Prospect) -> &Line {
        &self.all[self.principal[prospect]]
    }
}

/// The side by which the king has left the tile at `origin`, if he has.
pub(crate) fn exit_of(origin: Square, king: Square) -> Option<Side> {
    match king - origin {
        (..0, _) => Some(Side::West),
        (TILE_SIDE.., _) => Some(Side::East),
        (_, ..0) => Some(Side::North),
        (_, TILE_SIDE..) => Some(Side::South),
        _ => None,
    }
}

/// The check with which the attacker forces mate or one of the exits `wanted`, if he can.
pub(crate) fn best_check(
    tile: &Tile,
    origin: Square,
    position: &mut Position,
    wanted: &[Side],
    meter: &mut Meter,
) -> Result<Option<Move>, Failure> {
    let prospect = tile.exits.iter().positions(|side| wanted.contains(side)).map(|bit| 1 << bit).sum();
    let lines = Lines::explore(tile, origin, None, position, meter)?;
    let line = lines.principal(prospect);
    Ok(line.moves.first().filter(|_| line.is_won(tile, prospect)).map(|first| first.played))
}

/// The moves that led to `position`, in the coordinates of the tile at `origin`: `N12,23-11,21`, `k5,9x6,10`, `P*5,10`.
pub(crate) fn steps(position: &mut Position, origin: Square, moves: &[Played]) -> Vec<Step> {
    let local = |square: Square| (square + (-origin.x, -origin.y)).into();
    moves.iter().rev().for_each(|&played| position.unmake(played));
    let step = |&Played { played, captured }: &Played| {
        position.make(played);
        let (to @ (x, y), piece) = (local(played.to()), position.piece_at(played.to()));
        let from = if let Move::Shift { from, .. } = played { Some(local(from)) } else { None };
        let way =
            from.map_or("*".to_owned(), |(x, y)| format!("{x},{y}{}", if captured.is_some() { 'x' } else { '-' }));
        let changes = from.map(|from| (from, None)).into_iter().chain([(to, piece.map(glyph))]).collect();
        Step { label: format!("{}{way}{x},{y}", letter(piece)), changes }
    };
    moves.iter().map(step).collect()
}

struct Explorer<'a> {
    tile: &'a Tile,
    origin: Square,
    stay: Option<Stay<'a>>,
    position: &'a mut Position,
    meter: &'a mut Meter,
    history: Vec<Played>,
    /// The positions of the current line, each as a hash of the changed squares and the attacker's pawns.
    states: Vec<(u64, u32)>,
    lines: Lines,
}

impl Explorer<'_> {
    /// No line is cut off, since each must keep to the ports even if best play avoids it.
    fn search(&mut self, changes: u64) -> Result<[usize; PROSPECTS], Failure> {
        if let Some(side) = exit_of(self.origin, self.position.king()) {
            return self.finish(End::Exit(side));
        }
        let state = (changes, self.position.hand(Player::BLACK)[Kind::Pawn]);
        if self.states.iter().rev().skip(1).step_by(2).contains(&state) {
            return self.finish(End::Stuck);
        }
        if self.history.len() > LONGEST_LINE {
            return Err(Exhausted::Nodes.into());
        }
        let attacking = self.position.turn() == Player::BLACK;
        let options = self.position.options(self.meter)?;
        if attacking {
            self.lines.lacked_a_pawn |= state.1 == 0;
            self.demand(|stay, position| stay.check_isolation(position, &options))?;
        }
        self.states.push(state);
        let mut best: Option<[usize; PROSPECTS]> = None;
        for option in options {
            let before = self.hash_of_squares(option);
            self.history.push(self.position.make(option));
            let found = self.search(changes ^ before ^ self.hash_of_squares(option))?;
            let length = self.history.len() - 1;
            self.position.rewind(&mut self.history, length);
            let suits = |line: usize, prospect| self.lines.all[line].is_won(self.tile, prospect) == attacking;
            let better = |best: [usize; PROSPECTS]| {
                std::array::from_fn(|prospect| if suits(best[prospect], prospect) { best } else { found }[prospect])
            };
            best = Some(best.map_or(found, better));
        }
        self.states.pop();
        best.map_or_else(|| self.finish(if attacking { End::Stuck } else { End::Mate }), Ok)
    }

    fn hash_of_squares(&self, option: Move) -> u64 {
        let hash =
            |square| BuildHasherDefault::<DefaultHasher>::new().hash_one((square, self.position.piece_at(square)));
        match option {
            Move::Shift { from, to, .. } => hash(from) ^ hash(to),
            Move::Drop { to, .. } => hash(to),
        }
    }

    fn finish(&mut self, end: End) -> Result<[usize; PROSPECTS], Failure> {
        self.demand(|stay, position| stay.check_end(position, end))?;
        self.meter.charge(self.history.len() as u64 / 8)?;
        self.lines.all.push(Line { moves: self.history.clone(), end });
        Ok([self.lines.all.len() - 1; PROSPECTS])
    }

    fn demand(&mut self, check: impl FnOnce(Stay, &Position) -> Result<(), Failure>) -> Result<(), Failure> {
        let Some(Err(failure)) = self.stay.map(|stay| check(stay, self.position)) else { return Ok(()) };
        Err(failure.after(steps(self.position, self.origin, &self.history)))
    }
}
