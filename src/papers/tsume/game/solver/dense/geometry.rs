//! Sets of squares as 128-bit words, and the tables of one board size.

use crate::core::{Player, Square};
use crate::papers::tsume::game::square::DIRECTIONS;
use crate::papers::tsume::game::{Kind, Piece, Position, fingerprint};

/// One bit a square, in reading order.
pub(super) type Bits = u128;
/// A square's place in reading order.
pub(super) type SquareIndex = u8;

pub(super) const MAX_SIDE: i32 = 11;
const CELLS: usize = 128;
const NOT_IN_LINE: u8 = 8;

pub(super) fn bit(cell: SquareIndex) -> Bits {
    1 << (cell & 127)
}

pub(super) fn cells(mut bits: Bits) -> impl Iterator<Item = SquareIndex> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as SquareIndex)?;
        bits &= bits - 1;
        Some(cell)
    })
}

/// A value for each cell.
#[derive(Clone)]
pub(super) struct PerCell<T>([T; CELLS]);

impl<T> PerCell<T> {
    pub(super) fn new(mut value: impl FnMut(SquareIndex) -> T) -> Self {
        Self(std::array::from_fn(|cell| value(cell as SquareIndex)))
    }
}

impl<T> std::ops::Index<SquareIndex> for PerCell<T> {
    type Output = T;

    fn index(&self, cell: SquareIndex) -> &T {
        &self.0[usize::from(cell) % CELLS]
    }
}

impl<T> std::ops::IndexMut<SquareIndex> for PerCell<T> {
    fn index_mut(&mut self, cell: SquareIndex) -> &mut T {
        &mut self.0[usize::from(cell) % CELLS]
    }
}

struct PieceTables {
    steps: PerCell<Bits>,
    keys: PerCell<u64>,
    alive: Bits,
}

pub(in crate::papers::tsume::game::solver) struct Geometry {
    side: i32,
    pieces: Vec<PieceTables>,
    /// In the order of [`DIRECTIONS`], and then an empty ray for [`NOT_IN_LINE`].
    rays: Vec<PerCell<Bits>>,
    directions: PerCell<PerCell<u8>>,
    pub(super) straights: PerCell<Bits>,
    pub(super) diagonals: PerCell<Bits>,
    pub(super) files: PerCell<Bits>,
    pub(super) zones: [Bits; 2],
}

impl Geometry {
    pub(in crate::papers::tsume::game::solver) fn new(position: &Position) -> Self {
        let side = position.side();
        let square = |cell: SquareIndex| Square::new(i32::from(cell) % side, i32::from(cell) / side);
        let set = |squares: &mut dyn Iterator<Item = Square>| {
            squares
                .filter(|square| square.is_within(side))
                .fold(0, |bits, at| bits | bit((at.y * side + at.x) as SquareIndex))
        };
        let all_where =
            |holds: &dyn Fn(Square) -> bool| set(&mut (0..CELLS as SquareIndex).map(square).filter(|&at| holds(at)));
        let piece_tables = |piece: Piece| {
            let offsets = DIRECTIONS.into_iter().chain([(-1, -2), (1, -2), (-1, 2), (1, 2)]);
            let offsets: Vec<_> = offsets.filter(|&offset| piece.steps(offset)).collect();
            PieceTables {
                steps: PerCell::new(|cell| set(&mut offsets.iter().map(|&offset| square(cell) + offset))),
                keys: PerCell::new(|cell| fingerprint::of_piece(square(cell), piece) as u64),
                alive: all_where(&|at| !position.is_dead(piece, at)),
            }
        };
        let ray_table = |direction| PerCell::new(|cell| set(&mut square(cell).ray(direction).take(side as usize)));
        let mut rays: Vec<_> = DIRECTIONS.into_iter().map(ray_table).collect();
        let lines = |directions: [usize; 4]| PerCell::new(|cell| directions.iter().map(|&d| rays[d][cell]).sum());
        let (straights, diagonals) = (lines([0, 2, 4, 6]), lines([1, 3, 5, 7]));
        let directions = PerCell::new(|from| {
            let mut row = PerCell::new(|_| NOT_IN_LINE);
            for (direction, ray) in (0..).zip(&rays) {
                cells(ray[from]).for_each(|to| row[to] = direction);
            }
            row
        });
        let files = PerCell::new(|cell| rays[0][cell] | rays[4][cell] | bit(cell));
        rays.push(PerCell::new(|_| 0));
        let pieces = Player::BOTH.into_iter().flat_map(|owner| Kind::ALL.map(|kind| Piece::new(owner, kind)));
        let zones = Player::BOTH.map(|player| all_where(&|at| position.is_in_zone(player, at)));
        Self { side, pieces: pieces.map(piece_tables).collect(), rays, directions, straights, diagonals, files, zones }
    }

    pub(super) fn cell(&self, square: Square) -> SquareIndex {
        (square.y * self.side + square.x) as SquareIndex
    }

    fn tables(&self, owner: Player, kind: Kind) -> &PieceTables {
        &self.pieces[owner as usize * Kind::ALL.len() + kind as usize]
    }

    pub(super) fn key(&self, owner: Player, kind: Kind, cell: SquareIndex) -> u64 {
        self.tables(owner, kind).keys[cell]
    }

    /// The squares from which the piece can still move.
    pub(super) fn alive(&self, owner: Player, kind: Kind) -> Bits {
        self.tables(owner, kind).alive
    }

    pub(super) fn steps(&self, owner: Player, kind: Kind, from: SquareIndex) -> Bits {
        self.tables(owner, kind).steps[from]
    }

    /// Every square that a piece bears on.
    #[inline]
    pub(super) fn reach(&self, owner: Player, kind: Kind, from: SquareIndex, occupied: Bits) -> Bits {
        let slide = |direction| self.slide(from, direction, occupied);
        self.steps(owner, kind, from)
            | match kind {
                Kind::Lance if owner == Player::BLACK => slide(0),
                Kind::Lance => slide(4),
                Kind::Rook | Kind::Dragon => slide(0) | slide(2) | slide(4) | slide(6),
                Kind::Bishop | Kind::Horse => slide(1) | slide(3) | slide(5) | slide(7),
                _ => 0,
            }
    }

    /// The squares straight ahead of `player` on an empty board.
    pub(super) fn ahead(&self, player: Player, from: SquareIndex) -> Bits {
        self.rays[4 * player as usize][from]
    }

    /// The whole ray from `from` that passes `through`; empty if they are not in line.
    pub(super) fn ray_through(&self, from: SquareIndex, through: SquareIndex) -> Bits {
        self.rays[usize::from(self.directions[from][through])][from]
    }

    pub(super) fn between(&self, one: SquareIndex, other: SquareIndex) -> Bits {
        self.ray_through(one, other) & self.ray_through(other, one)
    }

    #[inline]
    fn slide(&self, from: SquareIndex, direction: usize, occupied: Bits) -> Bits {
        let ray = self.rays[direction][from];
        let blockers = ray & occupied;
        if (2..=5).contains(&direction) {
            ray & (blockers ^ blockers.wrapping_sub(1))
        } else {
            ray & Bits::MAX << (blockers | 1).ilog2()
        }
    }
}
