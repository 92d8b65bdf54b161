//! Known-wrong variants: each leaves out something that the paper does not mention or does not define.
//! All three turn lost graphs into mates, and none spoils a won graph.

use super::HamiltonTsume;
use crate::core::{Generate, Player};
use crate::papers::known_wrong::KnownWrong;
use crate::papers::tsume::Hamilton;
use crate::papers::tsume::game::{Kind, Piece, Setup};

pub(in crate::papers) fn variants() -> impl Iterator<Item = KnownWrong<HamiltonTsume>> {
    let sound = HamiltonTsume::default();
    let variant = |words, missing_tolls: usize, change: fn(&mut Setup)| KnownWrong {
        default_size: Hamilton::DEFAULT_SIZE / 2,
        ..KnownWrong::new(sound.clone(), words, move |it, game| {
            it.build(game, game.vertex_count() - missing_tolls, change)
        })
    };
    let remove_guards = |setup: &mut Setup| setup.pieces.retain(|it| it.1 != Piece::new(Player::BLACK, Kind::Pawn));
    [
        variant(("no-guards", "no guard pawns, so the attacker may drop his pawns anywhere"), 0, remove_guards),
        variant(("toll-short", "one toll too few, so a cycle may miss a vertex"), 1, |_| {}),
        variant(("wide-zone", "the promotion zones cover the tiles"), 0, |setup| setup.zone = setup.side),
    ]
    .into_iter()
}
