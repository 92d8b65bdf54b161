//! Random problems, and simpler versions of a problem.

use std::iter;

use itertools::iproduct;

use super::{Kind, Piece, Setup, Tsume};
use crate::core::{Generate, Player, Random, Shrink, Square};

/// On a larger board, ranged pieces make a random problem too open to decide.
const LARGEST_RANGED_SIDE: i32 = 9;
const SHORT_RANGE: [Kind; 6] = [Kind::Pawn, Kind::Knight, Kind::Silver, Kind::Gold, Kind::Tokin, Kind::PromotedSilver];

/// The recipe for a random position.
pub(super) struct Scatter<'a> {
    pub side: i32,
    /// The kinds to draw from, for the board and the hands. A king is the attacker's.
    pub kinds: &'a [Kind],
    /// How far from the defender's king the pieces stand.
    pub radius: i32,
    pub pieces: usize,
    pub most_in_hand: usize,
}

impl Scatter<'_> {
    /// Pieces that would make the position illegal are left out.
    pub(super) fn build(&self, random: &mut Random) -> Tsume {
        let mut setup = Setup::new(self.side);
        setup.attacker = if random.one_in(4) { Player::WHITE } else { Player::BLACK };
        let mut within =
            |low: i32, high: i32| random.within(low.max(0) as usize..=high.min(self.side - 1) as usize) as i32;
        let depth = within(0, 2);
        let king = Square::new(
            within(0, self.side),
            if setup.attacker == Player::BLACK { depth } else { self.side - 1 - depth },
        );
        let near = |_| {
            Square::new(
                within(king.x - self.radius, king.x + self.radius),
                within(king.y - self.radius, king.y + self.radius),
            )
        };
        let squares: Vec<_> = (0..self.pieces).map(near).collect();
        setup.pieces.push((king, Piece::new(setup.attacker.other(), Kind::King)));
        for square in squares {
            let owner = if random.below(5) < 3 { setup.attacker } else { setup.attacker.other() };
            setup.pieces.push((square, Piece::new(owner, self.kinds[random.below(self.kinds.len())])));
            if Tsume::new(&setup).is_err() {
                setup.pieces.pop();
            }
        }
        for player in Player::BOTH {
            for _ in 0..random.within(0..=self.most_in_hand) {
                let kind = self.kinds[random.below(self.kinds.len())].base();
                if kind != Kind::King {
                    setup.hands[player][kind] += 1;
                }
            }
        }
        Tsume::new(&setup).expect("each piece was tried")
    }
}

/// The size is the board's side. The pieces stand round the king.
impl Generate for Tsume {
    const DEFAULT_SIZE: usize = 9;

    fn generate(random: &mut Random, size: usize) -> Self {
        let side = size.clamp(3, Self::MAX_SIZE) as i32;
        let kinds = if side <= LARGEST_RANGED_SIDE { &Kind::ALL[..] } else { &SHORT_RANGE };
        Scatter { side, kinds, radius: 2, pieces: random.within(3..=12), most_in_hand: 4 }.build(random)
    }

    /// A tiny board with any promotion zone.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let side = random.within(1..=size.min(4));
        let scatter =
            Scatter { side: side as i32, kinds: &Kind::ALL, radius: 3, pieces: random.below(8), most_in_hand: 3 };
        let setup = Setup { zone: random.within(0..=side) as i32, ..scatter.build(random).position().setup() };
        Self::new(&setup).expect("the zone does not bear on legality")
    }
}

impl Shrink for Tsume {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let setup = self.position().setup();
        let simpler = without_pieces(setup.clone()).chain(with_smaller_hands(setup.clone()));
        let simpler = simpler.chain(on_a_smaller_board(setup.clone())).chain(demoted(setup));
        Box::new(simpler.filter_map(|setup| Self::new(&setup).ok()))
    }
}

fn halvings(number: usize) -> impl Iterator<Item = usize> + Clone {
    iter::successors(Some(number), |number| Some(number / 2)).take_while(|&number| number > 0)
}

fn without_pieces(setup: Setup) -> impl Iterator<Item = Setup> {
    let count = setup.pieces.len();
    let blocks =
        halvings(count).flat_map(move |length| (0..count).step_by(length).map(move |start| start..start + length));
    let king = Piece::new(setup.attacker.other(), Kind::King);
    blocks.filter_map(move |block| {
        let kept =
            setup.pieces.iter().enumerate().filter(|&(index, &(_, piece))| piece == king || !block.contains(&index));
        let pieces: Vec<_> = kept.map(|(_, &placed)| placed).collect();
        (pieces.len() < count).then_some(Setup { pieces, ..setup })
    })
}

fn with_smaller_hands(setup: Setup) -> impl Iterator<Item = Setup> {
    let hands = setup.hands;
    let cuts = iproduct!(Player::BOTH, Kind::IN_HAND)
        .flat_map(move |(player, kind)| halvings(hands[player][kind] as usize).map(move |cut| (player, kind, cut)));
    cuts.map(move |(player, kind, cut)| {
        let mut smaller = setup.clone();
        smaller.hands[player][kind] -= cut as u32;
        smaller
    })
}

/// Cuts files and ranks off at one corner. A cut that loses a piece is no valid setup.
fn on_a_smaller_board(setup: Setup) -> impl Iterator<Item = Setup> {
    iproduct!(halvings(setup.side as usize - 1), [0, 1], [0, 1]).map(move |(cut, left, top)| {
        let (cut, side) = (cut as i32, setup.side - cut as i32);
        let pieces = setup.pieces.iter().map(|&(square, piece)| (square + (-left * cut, -top * cut), piece)).collect();
        Setup { side, zone: setup.zone.min(side), pieces, ..setup }
    })
}

fn demoted(setup: Setup) -> impl Iterator<Item = Setup> {
    (0..setup.pieces.len()).filter_map(move |index| {
        let kind = setup.pieces[index].1.kind;
        kind.is_promoted().then(|| {
            let mut plainer = setup.clone();
            plainer.pieces[index].1.kind = kind.base();
            plainer
        })
    })
}
