//! The gadget set `tsume`: 17 tiles through which the attacker chases the king.

mod claim;
mod contract;
mod lines;
mod picture;
mod ports;
pub(super) mod read_back;
mod stay;
#[cfg(test)]
mod tests;
mod tile;

use itertools::Itertools;

pub(crate) use self::claim::Outcome;
pub(crate) use self::lines::{best_check, exit_of, steps};
pub(crate) use self::ports::Zone;
pub(crate) use self::stay::{End, Stay};
pub(crate) use self::tile::{DROP_FILE, Purpose, TILE_SIDE, Tile};
use crate::core::picture::Picture;
use crate::core::{Budget, Exhausted};
use crate::gadgets::{Contract, Finding, Gadgets, Medium};
use crate::papers::files::files;

pub(crate) const FILES: &[(&str, &str)] = files!("tsume":
    "wire_S_N" "wire_N_S" "wire_W_E" "wire_E_W"
    "wire_S_W" "wire_S_E" "wire_N_W" "wire_N_E" "wire_W_N" "wire_W_S" "wire_E_N" "wire_E_S"
    "asplit_W_ES" "dsplit_N_WE" "merge_WE_S" "toll_W_E" "home_W_E"
);

impl Default for Gadgets<Tile> {
    fn default() -> Self {
        // A ranged piece or a second king fails at once, so placing one would test nothing.
        let medium = Medium::Grid { symbols: ".NSGPnsgp".into(), fixed: "KLBRklbr".into() };
        Self::new("tsume", medium, FILES, Tile::read).expect("the built-in tiles are well formed")
    }
}

impl Contract for Tile {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        contract::check(self, budget)
    }

    fn check_beside(&self, other: &Self, budget: &Budget) -> Vec<Finding> {
        contract::check_neighbours(self, other, budget)
    }

    fn check_among(&self, set: &[&Self], budget: &Budget) -> Vec<Finding> {
        vec![contract::check_among(self, set, budget)]
    }

    fn draw(&self) -> Option<Picture> {
        Some(picture::draw(self))
    }

    fn behaviour(&self, budget: &Budget) -> Result<Vec<String>, Exhausted> {
        let lines = contract::lines_of_play(self, budget)?.into_iter().map(|(entry, end, steps)| {
            let entry = entry.map_or_else(|| "the start".to_owned(), |side| side.to_string());
            format!("from {entry} to {end:?}: {}", steps.iter().map(|step| &step.label).join(" "))
        });
        Ok(lines.collect())
    }
}
