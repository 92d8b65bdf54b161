//! One tile: its pieces, and the ports and purpose that its name gives it.

use itertools::Itertools;

use super::claim::{KingClaim, KingVisit, side_named};
use crate::core::picture::{Form, Glyph, Ink};
use crate::core::{InputError, Player, Side, Square};
use crate::gadgets::Sheet;
use crate::papers::tsume::game::{Kind, Piece};
use crate::papers::tsume::hamilton::Role;

/// The files and ranks of a tile.
pub(crate) const TILE_SIDE: i32 = 20;
/// The one file of each tile that has no guard pawn, so that a toll can be paid on it.
pub(crate) const DROP_FILE: i32 = 5;

/// What a tile stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Wire,
    Vertex(Role),
    Toll,
    Home,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub name: String,
    pub purpose: Purpose,
    pub entries: Vec<Side>,
    pub exits: Vec<Side>,
    /// In reading order, from (0, 0) at the top left.
    pub pieces: Vec<(Square, Piece)>,
    pub(super) claims: Vec<KingClaim>,
}

impl Tile {
    /// The name must be a built-in one: purpose, entries and exits, joined by `_`.
    pub(super) fn read(sheet: &Sheet) -> Result<Self, InputError> {
        let (purpose, entries, exits) = sheet.name.split('_').collect_tuple().expect("a built-in tile's name");
        let ports = format!("{entries}>{exits}");
        if let Some(word) = sheet.ports.iter().find(|word| !word.is(&ports)) {
            return Err(word.expected(&format!("`{ports}`, the ports that the tile's name gives it")));
        }
        let [entries, exits]: [Vec<Side>; 2] =
            [entries, exits].map(|sides| sides.chars().filter_map(side_named).collect());
        let purpose = match purpose {
            "asplit" => Purpose::Vertex(Role::AttackerSplit),
            "dsplit" => Purpose::Vertex(Role::DefenderSplit),
            "merge" => Purpose::Vertex(Role::Merge),
            "toll" => Purpose::Toll,
            "home" => Purpose::Home,
            _ => Purpose::Wire,
        };
        let claims = sheet.claims.iter().map(|&word| KingClaim::read(word, &entries, &exits, purpose == Purpose::Home));
        let claims = claims.try_collect()?;
        let piece = |((x, y), letter)| Some((Square::new(x as i32, y as i32), Piece::from_letter(letter)?));
        let pieces = sheet.cells(TILE_SIDE as usize, TILE_SIDE as usize)?.into_iter().filter_map(piece).collect();
        Ok(Self { name: sheet.name.into(), purpose, entries, exits, pieces, claims })
    }

    pub(crate) fn contains(square: Square) -> bool {
        (0..TILE_SIDE).contains(&square.x) && (0..TILE_SIDE).contains(&square.y)
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces.binary_search_by_key(&square, |&(square, _)| square).ok().map(|index| self.pieces[index].1)
    }

    /// Where the defender's king stands, in the home tile.
    pub(crate) fn king(&self) -> Option<Square> {
        self.pieces.iter().find(|(_, piece)| *piece == Piece::new(Player::WHITE, Kind::King)).map(|&(square, _)| square)
    }

    /// What the tile claims for the last of these visits. Each is given by its entry, or by `None` for the start.
    pub(crate) fn promise(&self, entries: &[Option<Side>]) -> Option<&KingVisit> {
        let mut histories = self.claims.iter().filter_map(|claim| claim.visits.get(..entries.len()));
        histories.find(|visits| visits.iter().map(|visit| &visit.entry).eq(entries))?.last()
    }
}

pub(super) fn letter(content: Option<Piece>) -> String {
    content.map_or_else(|| ".".to_owned(), |piece| piece.to_string())
}

pub(super) fn glyph(piece: Piece) -> Glyph {
    let (form, ink) = match (piece.owner, piece.kind) {
        (Player::BLACK, _) => (Form::WedgeUp, Ink::Yellow),
        (Player::WHITE, Kind::King) => (Form::WedgeDown, Ink::Red),
        (Player::WHITE, _) => (Form::WedgeDown, Ink::Blue),
    };
    Glyph::lettered(piece.to_string(), form, ink)
}
