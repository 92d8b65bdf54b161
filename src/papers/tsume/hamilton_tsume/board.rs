//! From a plan to a shogi position, and what the paper promises of that position.

use super::plan::Plan;
use crate::core::{Player, Point, Refusal, Square};
use crate::gadgets::Gadgets;
use crate::layout;
use crate::papers::tsume::game::{Kind, MAX_SIDE, Move, Piece, Position, Setup, Strategy};
use crate::papers::tsume::tiles::{DROP_FILE, Purpose, TILE_SIDE, Tile};

/// The tiles and the guard pawns, with the king at the centre of the least odd board that keeps them out of the
/// promotion zones and within the supply. Both hands are empty.
pub(super) fn assemble(plan: &Plan, tiles: &Gadgets<Tile>) -> Result<Setup, Refusal> {
    let home = tiles.iter().find(|tile| tile.purpose == Purpose::Home);
    let king = home.and_then(|home| home.king()).ok_or_else(|| Refusal("the home tile has no king".to_owned()))?;
    // For now the king stands on (0, 0).
    let place = |(column, row): Point, square: Square| {
        let [x, y] = [column - plan.home.0, row - plan.home.1].map(|tiles| tiles as i32 * TILE_SIDE);
        square + (x - king.x, y - king.y)
    };
    let placed = plan.tiles.iter().map(|&(cell, name)| (place(cell, Square::new(0, 0)), &tiles.get(name).pieces[..]));
    // The plan has bounded the tiles.
    let mut pieces = layout::assemble(placed, usize::MAX)?;
    let (width, height) = (plan.width as i64, plan.height as i64);
    for (column, x) in itertools::iproduct!(0..width, 0..TILE_SIDE).filter(|&(_, x)| x != DROP_FILE) {
        pieces.push((place((column, height), Square::new(x, 0)), Piece::new(Player::BLACK, Kind::Pawn)));
    }
    let [least, most] = [(0, 0), (width, height)].map(|cell| place(cell, Square::new(0, 0)));
    let reach = |low: i32, high: i32| low.unsigned_abs().max(high.unsigned_abs()) as u64;
    let room = (2 * reach(least.x, most.x) + 1).max(3 * (2 * reach(least.y, most.y) + 1));
    let side = Kind::IN_HAND.into_iter().map(|kind| side_to_supply(&pieces, kind)).fold(room, u64::max) | 1;
    let side = i32::try_from(side).ok().filter(|&side| side <= MAX_SIDE);
    let side = side.ok_or_else(|| Refusal(format!("the board's side would be past the limit of {MAX_SIDE}")))?;
    for (square, _) in &mut pieces {
        *square = *square + (side / 2, side / 2);
    }
    Ok(Setup { pieces, ..Setup::new(side) })
}

fn side_to_supply(pieces: &[(Square, Piece)], kind: Kind) -> u64 {
    let used = pieces.iter().filter(|(_, piece)| piece.kind == kind).count() as u64;
    (9 * used).div_ceil(kind.supply(9))
}

/// The paper's conventions, and three features of its Corollary 4. That a position is legal follows from its type.
pub(super) fn inspect(position: &Position) -> Result<(), String> {
    let mut used = [0; Kind::IN_HAND.len()];
    for (square, piece) in position.pieces() {
        match piece.kind {
            Kind::King if square == position.king() => {}
            Kind::King => return Err("the attacker has a king".to_owned()),
            Kind::Rook | Kind::Bishop => return Err(format!("a {} is on the board", piece.kind.name())),
            kind if kind.is_promoted() => return Err(format!("a promoted {} is on the board", kind.name())),
            kind => used[kind as usize] += 1,
        }
    }
    if let Some(kind) = position.hand(position.attacker()).kinds().next() {
        return Err(format!("the attacker starts with a {} in hand", kind.name()));
    }
    for kind in Kind::IN_HAND {
        let total = used[kind as usize] + u64::from(position.hand(position.attacker().other())[kind]);
        let supply = kind.supply(position.side());
        if total != supply {
            return Err(format!(
                "the board and the defender have {total} {}s, but the supply is {supply}",
                kind.name()
            ));
        }
    }
    let Square { x, y } = position.king();
    if [2 * x + 1, 2 * y + 1] == [position.side(); 2] {
        Ok(())
    } else {
        Err("the king is not at the centre".to_owned())
    }
}

/// The fourth feature: the king is mated where he started.
pub(super) fn check_homecoming(position: &Position, mate: &Strategy) -> Result<(), String> {
    let follow = |king, played| match played {
        Move::Shift { from, to, .. } if from == king => to,
        _ => king,
    };
    match mate.main_line().into_iter().fold(position.king(), follow) {
        king if king == position.king() => Ok(()),
        king => Err(format!("the king is mated on {}, where he did not start", king.usi(position.side()))),
    }
}
