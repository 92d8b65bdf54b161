//! The rules of Ostle, on any board.
//!
//! A move shifts one own piece, or any hole, by one cell. A piece pushes the whole line ahead of it, and a piece that
//! leaves the board or enters a hole gives the other colour a point. A hole moves only onto an empty cell. No move may
//! restore the board as it was before the opponent's last move.

use std::cell::{Cell as Counter, RefCell};

use rustc_hash::FxHashSet;

use super::Ostle;
use super::board::{Board, Cell, Move};
use crate::core::{Exhausted, Meter, Player, Side, Square, hash};
use crate::search::runs::Noting;
use crate::search::{Key, key_of};

/// A position lists what stands up to this many cells from the edge.
pub(super) const RIM_DEPTH: i32 = 3;
/// Looking at this many cells costs one node.
const CELLS_A_NODE: u64 = 256;

/// What it takes to undo a move or a pass.
#[derive(Clone, Copy)]
struct Record {
    played: Option<Move>,
    /// The pieces or the hole that moved, with any piece that fell.
    moved: i32,
    fallen: Option<Player>,
    forbidden: Option<Move>,
    sum: u128,
}

/// A board in play.
#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    mover: Player,
    /// The points that Black and White still need.
    needs: [u32; 2],
    /// The one move that would undo the last.
    forbidden: Option<Move>,
    holes: Vec<Square>,
    /// The occupied cells within `RIM_DEPTH` of the edge.
    rim: Vec<Square>,
    /// The sum of `code` over the occupied cells.
    sum: u128,
    history: Vec<Record>,
    cells_seen: Counter<u64>,
    read: Option<RefCell<FxHashSet<u32>>>,
}

impl Position {
    /// The start of a game, within the memory budget.
    pub(crate) fn new(game: &Ostle, meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut position = Self {
            board: Board::new(game.width, game.height),
            mover: Player::BLACK,
            needs: [game.points; 2],
            forbidden: None,
            holes: Vec::new(),
            rim: Vec::new(),
            sum: 0,
            history: Vec::new(),
            cells_seen: Counter::new(0),
            read: None,
        };
        for batch in game.cells.chunks(1 << 12) {
            for &(point, cell) in batch {
                position.replace(point, cell);
                position.sum = position.sum.wrapping_add(code(point, cell));
            }
            meter.reserve(position.board.bytes())?;
            meter.poll()?;
        }
        Ok(position)
    }

    pub(crate) fn mover(&self) -> Player {
        self.mover
    }

    pub(super) fn needs(&self, colour: Player) -> u32 {
        self.needs[colour as usize]
    }

    pub(crate) fn winner(&self) -> Option<Player> {
        [Player::BLACK, Player::WHITE].into_iter().find(|&colour| self.needs(colour) == 0)
    }

    /// `None` off the board.
    #[inline]
    pub(crate) fn at(&self, point: Square) -> Option<Cell> {
        self.cells_seen.set(self.cells_seen.get() + 1);
        let content = self.board.get(point)?;
        if let Some(read) = &self.read {
            read.borrow_mut().insert(number_of(point));
        }
        Some(content)
    }

    pub(crate) fn holes(&self) -> &[Square] {
        &self.holes
    }

    /// The occupied cells at most `depth` cells from the edge, which is at most `RIM_DEPTH`.
    pub(super) fn rim(&self, depth: i32) -> impl Iterator<Item = Square> + '_ {
        self.cells_seen.set(self.cells_seen.get() + self.rim.len() as u64);
        self.rim.iter().copied().filter(move |&point| self.board.depth(point) <= depth)
    }

    /// The bottom right cell.
    pub(super) fn far_corner(&self) -> Square {
        Square::new(self.board.width - 1, self.board.height - 1)
    }

    /// Two positions of one search share these 128 bits with a chance below 2^-70.
    pub(crate) fn key(&self) -> Key {
        self.key_with(self.sum)
    }

    fn key_with(&self, cells: u128) -> Key {
        let forbidden = self.forbidden.map_or(0, |undoing| hash_at(undoing.from(), 4 + undoing.direction as u64));
        let score = hash_at(Square::new(self.needs[0] as i32, self.needs[1] as i32), 8 + self.mover as u64);
        let sum = cells.wrapping_add(forbidden).wrapping_add(score);
        key_of(sum)
    }

    /// The mover's previous move, unless it scored.
    pub(super) fn last_own_shift(&self) -> Option<Move> {
        self.history.iter().nth_back(1).filter(|record| record.fallen.is_none())?.played
    }

    /// Charges `meter` for the cells looked at since the last call.
    #[inline]
    pub(crate) fn pay(&self, meter: &mut Meter) -> Result<(), Exhausted> {
        let seen = self.cells_seen.get();
        self.cells_seen.set(seen % CELLS_A_NODE);
        meter.charge(seen / CELLS_A_NODE)
    }

    pub(crate) fn is_legal(&self, candidate: Move) -> bool {
        Some(candidate) != self.forbidden
            && match self.at(candidate.from()) {
                Some(Cell::Piece(colour)) => colour == self.mover,
                Some(Cell::Hole) => self.at(candidate.to()) == Some(Cell::Empty),
                Some(Cell::Empty) | None => false,
            }
    }

    pub(crate) fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let occupied = self.board.stored_points().filter(|&point| self.at(point) != Some(Cell::Empty));
        occupied.flat_map(|from| Side::ALL.map(|way| Move::new(from, way))).filter(|&each| self.is_legal(each))
    }

    /// The unbroken line of pieces that begins at `from`.
    #[inline]
    pub(super) fn line(&self, from: Square, direction: Side) -> impl Iterator<Item = (Square, Player)> + '_ {
        (0..).map(move |cells| from.shifted(direction, cells)).map_while(|point| match self.at(point) {
            Some(Cell::Piece(colour)) => Some((point, colour)),
            _ => None,
        })
    }

    /// The cells that settle what a legal move does: all that moves, and the cell ahead, which may be off the board.
    pub(crate) fn span(&self, played: Move) -> impl Iterator<Item = Square> + Clone + use<> {
        (0..=self.moved_by(played)).map(move |cells| played.from().shifted(played.direction, cells))
    }

    fn moved_by(&self, played: Move) -> i32 {
        (self.line(played.from(), played.direction).count() as i32).max(1)
    }

    /// Plays a legal move.
    pub(crate) fn play(&mut self, played: Move) {
        let span = self.span(played);
        let sum_over = |position: &Self| {
            let codes = span.clone().filter_map(|point| Some(code(point, position.board.get(point)?)));
            codes.fold(0, u128::wrapping_add)
        };
        let before = sum_over(self);
        self.probe(played);
        self.sum = self.sum.wrapping_sub(before).wrapping_add(sum_over(self));
    }

    /// Plays a legal move that is taken back before anyone asks for the key.
    pub(super) fn probe(&mut self, played: Move) {
        let moved = self.moved_by(played);
        let point = |cells| played.from().shifted(played.direction, cells);
        let lands = self.at(point(moved)) == Some(Cell::Empty);
        let mut carried = Cell::Empty;
        for cells in 0..moved + i32::from(lands) {
            carried = self.replace(point(cells), carried);
        }
        let fallen = if let Cell::Piece(colour) = carried { Some(colour) } else { None };
        self.history.push(Record { played: Some(played), moved, fallen, forbidden: self.forbidden, sum: self.sum });
        self.mover = self.mover.other();
        if let Some(colour) = fallen {
            self.needs[colour.other() as usize] -= 1;
        }
        // Only the far end of the line, moving back, empties the cell that was filled and fills the one emptied.
        let undoing = lands.then(|| Move::new(point(moved), played.direction.opposite()));
        self.forbidden = undoing.filter(|back| self.at(back.from()) != Some(Cell::Piece(self.mover.other())));
    }

    /// Hands the turn over. This is no move of the game; it asks what the opponent threatens.
    pub(crate) fn pass(&mut self) {
        self.history.push(Record {
            played: None,
            moved: 0,
            fallen: None,
            forbidden: self.forbidden.take(),
            sum: self.sum,
        });
        self.mover = self.mover.other();
    }

    /// Takes back the last move or pass.
    pub(crate) fn undo(&mut self) {
        let Record { played, moved, fallen, forbidden, sum } = self.history.pop().expect("a move was played");
        (self.mover, self.forbidden, self.sum) = (self.mover.other(), forbidden, sum);
        let Some(played) = played else { return };
        let mut carried = fallen.map_or(Cell::Empty, Cell::Piece);
        for cells in (0..moved + i32::from(fallen.is_none())).rev() {
            carried = self.replace(played.from().shifted(played.direction, cells), carried);
        }
        if let Some(colour) = fallen {
            self.needs[colour.other() as usize] += 1;
        }
    }

    #[inline]
    fn replace(&mut self, point: Square, cell: Cell) -> Cell {
        let old = self.board.replace(point, cell);
        if old == cell {
            return old;
        }
        let mut scanned = update(&mut self.holes, point, old == Cell::Hole, cell == Cell::Hole);
        if self.board.depth(point) <= RIM_DEPTH {
            scanned += update(&mut self.rim, point, old != Cell::Empty, cell != Cell::Empty);
        }
        *self.cells_seen.get_mut() += 4 + scanned as u64;
        old
    }
}

/// The rules learn of a cell only through `at`, or from the lists of the holes and the rim.
impl Noting for Position {
    fn take_read(&mut self) -> FxHashSet<u32> {
        self.read.replace(RefCell::default()).unwrap_or_default().into_inner()
    }

    fn content(&self, number: u32) -> u8 {
        let (x, y) = (number >> 3 & 0xfff8 | number & 7, number >> 16 & 0xfff8 | number >> 3 & 7);
        self.board.get(Square::new(x as i32, y as i32)).map_or(0, |cell| cell.symbol() as u8)
    }

    fn summary(&self) -> Key {
        let listed = self.holes.iter().chain(&self.rim).filter_map(|&point| Some(code(point, self.board.get(point)?)));
        self.key_with(listed.fold(0, u128::wrapping_add))
    }
}

/// Blocks of 8 x 8 cells have 64 numbers in a row.
#[inline]
fn number_of(Square { x, y }: Square) -> u32 {
    let (x, y) = (x as u32, y as u32);
    (y & !7) << 16 | (x & !7) << 3 | (y & 7) << 3 | x & 7
}

/// Keeps `point` in `list` as long as it is a member, and returns how many entries that looked at.
#[inline]
fn update(list: &mut Vec<Square>, point: Square, was_member: bool, is_member: bool) -> usize {
    if is_member && !was_member {
        list.push(point);
    } else if was_member && !is_member {
        let index = list.iter().position(|&member| member == point).expect("the list is complete");
        list.swap_remove(index);
        return index;
    }
    0
}

fn code(point: Square, cell: Cell) -> u128 {
    match cell {
        Cell::Empty => 0,
        Cell::Piece(colour) => hash_at(point, colour as u64),
        Cell::Hole => hash_at(point, 2),
    }
}

/// The tag must be below 16.
#[inline]
fn hash_at(point: Square, tag: u64) -> u128 {
    hash::wide((point.x as u64) << 34 | (point.y as u64) << 4 | tag)
}
