//! Turns the attacker's strategy on the graph into one on the board. The result is checked like any certificate.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::core::{Budget, Meter, Player, Point, Side, Square, Unproven};
use crate::papers::tsume::game::{Choice, Kind, Move, Piece, Position, Setup, Strategy, Tsume};
use crate::papers::tsume::hamilton;
use crate::papers::tsume::tiles::read_back::{Place, Reading};
use crate::papers::tsume::tiles::{TILE_SIDE, Zone, best_check};

/// The squares round a tile that its play can see.
const MARGIN: i32 = 4;
const NODES_A_CHOICE: u64 = 200_000;

pub(super) fn strategy(
    reading: &Reading,
    places: &BTreeMap<Point, Place>,
    on_graph: &hamilton::Strategy,
    meter: &mut Meter,
) -> Result<Strategy, Unproven> {
    let cells: BTreeMap<usize, Point> = places.iter().map(|(&cell, place)| (place.vertex, cell)).collect();
    let policy = |Choice { position, .. }: Choice<'_>| {
        let was_taken = |tail: usize, head: usize| {
            let mut exits = places[&cells[&tail]].exits.iter();
            exits.any(|&(side, beyond)| beyond == head && is_used(position, reading.origin_of(cells[&tail]), side))
        };
        let cell = reading.cell_of(position.king());
        let wanted = match places.get(&cell) {
            Some(Place { vertex, exits }) => {
                let heads = on_graph.moves_from(*vertex, was_taken);
                exits.iter().filter(|(_, head)| heads.contains(head)).map(|&(side, _)| side).collect_vec()
            }
            None => Side::ALL.into(),
        };
        check_towards(reading, position, cell, &wanted)
    };
    Strategy::from_policy(reading.position, meter, policy)
}

/// The far half of an exit stays fresh until the king goes through it.
fn is_used(position: &Position, origin: Square, exit: Side) -> bool {
    Zone::of_exit(exit).outside().any(|spot| position.piece_at(origin + (spot.square.x, spot.square.y)) != spot.fresh)
}

/// Searches the king's tile, on a copy of the squares round it.
fn check_towards(reading: &Reading, position: &Position, cell: Point, wanted: &[Side]) -> Option<Move> {
    let (tile, origin) = (*reading.tiles.get(&cell)?, reading.origin_of(cell));
    let squares = iproduct!(-MARGIN..TILE_SIDE + MARGIN, -MARGIN..TILE_SIDE + MARGIN).map(|offset| origin + offset);
    let pawn = Piece::new(Player::BLACK, Kind::Pawn);
    let pieces = squares.filter_map(|square| Some((square, position.piece_at(square)?)));
    let mut pieces = pieces.filter(|&(square, piece)| piece != pawn || reading.cell_of(square) == cell).collect_vec();
    let closed = (origin.x..origin.x + TILE_SIDE).filter(|&x| position.has_pawn_on_file(Player::BLACK, x));
    let guarded =
        closed.filter(|&x| !pieces.iter().any(|&(square, piece)| piece == pawn && square.x == x)).collect_vec();
    pieces.extend(guarded.into_iter().map(|x| (Square::new(x, origin.y + TILE_SIDE + MARGIN), pawn)));
    let hands = Player::BOTH.map(|player| position.hand(player));
    let copy = Tsume::new(&Setup { pieces, hands, ..Setup::new(position.side()) }).ok()?;
    best_check(tile, origin, &mut copy.position().clone(), wanted, &mut Budget::default().start(NODES_A_CHOICE)).ok()?
}
