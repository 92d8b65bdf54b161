//! Tiles on a drawing: which one goes where, and the board that they make.

use smallvec::{SmallVec, smallvec};

use super::{Drawing, Edge};
use crate::core::{Point, Refusal, Side, Square, checkpoint};

/// One tile on the drawing's grid.
#[derive(Clone, Debug)]
pub(crate) struct Placement<R> {
    pub place: Point,
    pub role: R,
    pub entries: SmallVec<[Side; 2]>,
    pub exits: SmallVec<[Side; 2]>,
    /// The vertex that it stands for, or that its wire leads to.
    pub vertex: usize,
}

impl Drawing {
    /// A tile for each vertex, in their order, and then one for each cell of each wire. A wire's role follows from the
    /// sides by which it enters and leaves. More than `most` tiles are refused.
    pub(crate) fn placements<R>(
        &self,
        roles: impl IntoIterator<Item = R>,
        edges: &[Edge],
        wire_role: impl Fn(Side, Side) -> R,
        most: usize,
    ) -> Result<Vec<Placement<R>>, Refusal> {
        let mut tiles = Vec::new();
        for (vertex, (role, &place)) in roles.into_iter().zip(&self.vertices).enumerate() {
            tiles.push(Placement { place, role, entries: smallvec![], exits: smallvec![], vertex });
        }
        for (&(tail, head), wire) in edges.iter().zip(&self.wires) {
            checkpoint();
            tiles[tail].exits.push(wire.tail_side());
            tiles[head].entries.push(wire.head_side());
            for (place, entry, exit) in wire.cells() {
                let role = wire_role(entry, exit);
                tiles.push(Placement { place, role, entries: smallvec![entry], exits: smallvec![exit], vertex: head });
            }
            if tiles.len() > most {
                return Err(Refusal(format!("the board would be past the limit of {most} tiles")));
            }
        }
        Ok(tiles)
    }
}

/// The pieces of all tiles, each given with the square of its top left corner. More than `most` are refused.
pub(crate) fn assemble<'a, P: Copy + 'a>(
    tiles: impl IntoIterator<Item = (Square, &'a [(Square, P)])>,
    most: usize,
) -> Result<Vec<(Square, P)>, Refusal> {
    let mut board = Vec::new();
    for (corner, pieces) in tiles {
        checkpoint();
        board.extend(pieces.iter().map(|&(square, piece)| (corner.offset(square.x, square.y), piece)));
        if board.len() > most {
            return Err(Refusal(format!("the board's pieces are past the limit of {most}")));
        }
    }
    Ok(board)
}
