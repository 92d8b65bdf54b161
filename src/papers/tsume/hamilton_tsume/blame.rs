//! Finds the first tile in which a mate's main line does what the tile's contract rules out.

use std::collections::BTreeMap;

use crate::core::{Player, Point, Side};
use crate::gadgets::Failure;
use crate::papers::tsume::game::{Kind, Strategy};
use crate::papers::tsume::tiles::read_back::Reading;
use crate::papers::tsume::tiles::{End, Outcome, Stay, exit_of, steps};

/// The tile's cell, and what happens there.
pub(super) fn first_breach(reading: &Reading, strategy: Option<&Strategy>) -> Option<(Point, String)> {
    let mut position = reading.position.clone();
    let mut moves = strategy?.as_mate()?.main_line().into_iter();
    let mut visits: BTreeMap<Point, (Vec<Option<Side>>, Vec<Side>)> = BTreeMap::new();
    let mut entry = None;
    loop {
        let cell = reading.cell_of(position.king());
        let (tile, origin) = (*reading.tiles.get(&cell)?, reading.origin_of(cell));
        let (entered, left) = visits.entry(cell).or_default();
        entered.push(entry);
        let Some(visit) = tile.promise(entered) else {
            return Some((cell, format!("{} claims nothing for this visit by the winning line", reading.name(cell))));
        };
        let stay = Stay { tile, origin, visit, entered, left, pawns: position.hand(Player::BLACK)[Kind::Pawn] };
        let mut line = Vec::new();
        let exit = moves.find_map(|played| {
            line.push(position.make(played));
            exit_of(origin, position.king())
        });
        let breach = match exit {
            None if visit.outcome != Outcome::Mate => Err(Failure::refuted("the king is mated here")),
            _ => stay.check_end(&position, exit.map_or(End::Mate, End::Exit)),
        };
        if let Err(failure) = breach {
            let failure = failure.after(steps(&mut position, origin, &line));
            return Some((cell, format!("{} claims {visit}, but {failure}", reading.name(cell))));
        }
        left.push(exit?);
        entry = exit.map(Side::opposite);
    }
}
