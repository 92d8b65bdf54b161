//! Known-wrong variants: each leaves out something that the paper does not mention or does not define.
//! All three turn lost graphs into mates, and none spoils a won graph.

use super::HamiltonTsume;
use crate::core::picture::Outline;
use crate::core::{Evidence, Generate, Meter, Player, Reduced, Reduction, Refusal, Solved, Unproven};
use crate::papers::tsume::game::{Kind, Piece, Tsume};
use crate::papers::tsume::hamilton::Hamilton;

#[derive(Clone, Copy, Debug)]
enum Fault {
    NoGuards,
    TollShort,
    WideZone,
}

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    sound: HamiltonTsume,
    fault: Fault,
}

pub(crate) fn variants() -> impl Iterator<Item = Variant> {
    let sound = HamiltonTsume::default();
    [Fault::NoGuards, Fault::TollShort, Fault::WideZone]
        .map(|fault| Variant { sound: sound.clone(), fault })
        .into_iter()
}

impl Reduction for Variant {
    type Source = Hamilton;
    type Target = Tsume;

    fn name(&self) -> String {
        format!("{}:{}", self.sound.name(), ["no-guards", "toll-short", "wide-zone"][self.fault as usize])
    }

    fn summary(&self) -> String {
        let summary = match self.fault {
            Fault::NoGuards => "no guard pawns, so the attacker may drop his pawns anywhere",
            Fault::TollShort => "one toll too few, so a cycle may miss a vertex",
            Fault::WideZone => "the promotion zones cover the tiles",
        };
        summary.to_owned()
    }

    fn reduce(&self, game: &Hamilton) -> Result<Reduced<Tsume>, Refusal> {
        let (tolls, guard) = (game.vertex_count(), Piece::new(Player::BLACK, Kind::Pawn));
        match self.fault {
            Fault::NoGuards => self.sound.build(game, tolls, |setup| setup.pieces.retain(|&(_, piece)| piece != guard)),
            Fault::TollShort => self.sound.build(game, tolls - 1, |_| {}),
            Fault::WideZone => self.sound.build(game, tolls, |setup| setup.zone = setup.side),
        }
    }

    fn size_bound(&self, game: &Hamilton) -> u64 {
        self.sound.size_bound(game)
    }

    fn default_size(&self) -> usize {
        Hamilton::DEFAULT_SIZE / 2
    }

    fn default_cases(&self) -> u64 {
        self.sound.default_cases()
    }

    fn offers(&self, evidence: Evidence) -> bool {
        evidence != Evidence::Certified
    }

    fn read_back(&self, game: &Hamilton, board: &Tsume, meter: &mut Meter) -> Result<Hamilton, Unproven> {
        self.sound.read_back(game, board, meter)
    }

    fn blame(&self, game: &Hamilton, board: Solved<Tsume>, meter: &mut Meter) -> Option<String> {
        self.sound.blame(game, board, meter)
    }

    fn outlines(&self, game: &Hamilton, board: Solved<Tsume>, meter: &mut Meter) -> Vec<Outline> {
        self.sound.outlines(game, board, meter)
    }
}
