//! The port zones: the squares that the king can see across the border of two joined tiles.
//!
//! A zone has two standard patterns. It is *fresh* before the king comes near, and *crossed* at the moment when he has
//! stepped over the border. Two tiles know of each other only through these.

use super::{TILE_SIDE, Tile};
use crate::core::{Side, Square};
use crate::papers::tsume::game::Piece;

/// For an exit on each side: the top left square, and the rows as `fresh crossed`. A `?` is outside the zone.
const PATTERNS: [(Square, &[&str]); 4] = [
    (
        Square::new(8, -3),
        &[".n..N .n..N", ".n..N .n..N", ".n..N .nk.N", ".n..N .n..N", ".n..N .n..N", ".n..N .n.NN", ".n..N .n.NN"],
    ),
    (
        Square::new(18, 5),
        &[
            "...? ...?",
            "S... S...",
            ".G.. G...",
            ".N.. .Nk.",
            "N.nN N.nN",
            ".n.. Nn..",
            ".... N...",
            ".N.N ...N",
            "??.. ??..",
        ],
    ),
    (
        Square::new(8, 17),
        &["Sn..N Sn.N.", "N..nS .N.nS", "Sn..N Sn.N.", "N..nS .NknS", "Sn..N Sn.N.", "N..nS ...nS", "Sn..N Sn..."],
    ),
    (
        Square::new(-2, 5),
        &[
            "?... ?...",
            "...S ...S",
            "..G. ...G",
            "..N. .kN.",
            "Nn.N Nn.N",
            "..n. ..nN",
            ".... ...N",
            "N.N. N...",
            "..?? ..??",
        ],
    ),
];

/// A port zone, in the coordinates of one of its two tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    corner: Square,
    rows: &'static [&'static str],
}

/// One square of a zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub square: Square,
    pub fresh: Option<Piece>,
    pub crossed: Option<Piece>,
}

/// From a tile to its neighbour on this side.
pub(super) fn step(side: Side) -> (i32, i32) {
    let (x, y) = side.of((0, 0));
    (x as i32 * TILE_SIDE, y as i32 * TILE_SIDE)
}

impl Zone {
    pub(crate) fn of_exit(side: Side) -> Self {
        let (corner, rows) = PATTERNS[side as usize];
        Self { corner, rows }
    }

    pub(super) fn of_entry(side: Side) -> Self {
        let exit = Self::of_exit(side.opposite());
        Self { corner: exit.corner + step(side), ..exit }
    }

    pub(super) fn contains(self, square: Square) -> bool {
        let (x, y) = square - self.corner;
        let fresh = self.rows.get(y as usize).map(|row| &row.as_bytes()[..row.len() / 2]);
        fresh.and_then(|row| row.get(x as usize)).is_some_and(|&letter| letter != b'?')
    }

    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> {
        (0..).zip(self.rows).flat_map(move |(y, row)| {
            let letters = (0..).zip(row.chars().zip(row[row.len() / 2 + 1..].chars()));
            letters.filter(|(_, (fresh, _))| *fresh != '?').map(move |(x, (fresh, crossed))| Spot {
                square: self.corner + (x, y),
                fresh: Piece::from_letter(fresh),
                crossed: Piece::from_letter(crossed),
            })
        })
    }

    /// The half that lies in this tile.
    pub(super) fn inside(self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|spot| Tile::contains(spot.square))
    }

    /// The half that lies in the neighbour.
    pub(crate) fn outside(self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|spot| !Tile::contains(spot.square))
    }
}
