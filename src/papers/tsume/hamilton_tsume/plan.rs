//! Which tile goes where.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::core::grid::Side::{East, North, South, West};
use crate::core::{PartCounts, Point, Refusal, Side};
use crate::layout::{self, Ports, Undrawable, Upright};
use crate::papers::tsume::hamilton::{Hamilton, Role};
use crate::papers::tsume::tiles::FILES;

const MAX_VERTICES: usize = 10_000;
/// About 26 million pieces.
const MAX_TILES: usize = 500_000;

const HOME: &str = "home_W_E";
const TOLL: &str = "toll_W_E";

/// The tiles by column and row.
pub(super) struct Plan {
    pub tiles: Vec<(Point, &'static str)>,
    pub width: usize,
    pub height: usize,
    pub home: Point,
}

/// Tiles of one kind hold or get a pawn on the same file, so no two of them may share a column.
fn upright(
    name: &'static str,
    class: usize,
    entries: &'static [Side],
    exits: &'static [Side],
) -> (&'static str, Upright) {
    (name, Upright { ports: Ports { entries, exits }, column_class: Some(class) })
}

impl Plan {
    pub(super) fn draw(game: &Hamilton, tolls: usize) -> Result<Self, Refusal> {
        let count = game.vertex_count();
        if count > MAX_VERTICES {
            return Err(Refusal(format!(
                "the graph has {count} vertices, past the limit of {MAX_VERTICES} for a board"
            )));
        }
        let vertices = game.roles()?.into_iter().map(|role| match role {
            Role::AttackerSplit => upright("asplit_W_ES", 0, &[West], &[East, South]),
            Role::DefenderSplit => upright("dsplit_N_WE", 1, &[North], &[West, East]),
            Role::Merge => upright("merge_WE_S", 2, &[West, East], &[South]),
        });
        let counter = std::iter::repeat_n(upright(TOLL, 3, &[West], &[East]), tolls);
        let (names, tiles): (Vec<_>, Vec<_>) =
            vertices.chain(counter).chain([upright(HOME, 4, &[West], &[East])]).unzip();
        let home = count + tolls;
        let diverted = game.edges().map(|(tail, head)| (tail, if head == game.start() { count } else { head }));
        let edges = diverted.chain((count..=home).tuple_windows()).chain([(home, game.start())]).collect_vec();
        let drawing = layout::draw_upright(&tiles, &edges).map_err(|cause| refusal(game, cause))?;
        let placements = drawing.placements(names, &edges, wire_name, MAX_TILES)?;
        let tiles = placements.into_iter().map(|tile| (tile.place, tile.role)).collect();
        Ok(Self { tiles, width: drawing.width, height: drawing.height, home: drawing.vertices[home] })
    }

    pub(super) fn part_counts(&self) -> PartCounts {
        let mut counts = BTreeMap::new();
        self.tiles.iter().for_each(|&(_, name)| *counts.entry(name).or_default() += 1);
        counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
    }
}

fn wire_name(entry: Side, exit: Side) -> &'static str {
    let wanted = format!("wire_{entry}_{exit}");
    let mut names = FILES.iter().map(|&(name, _)| name);
    names.find(|&name| name == wanted).expect("there is a wire between any two sides")
}

fn refusal(game: &Hamilton, cause: Undrawable) -> Refusal {
    match layout::obstruction(game.vertex_count(), &game.edges().collect_vec()) {
        Some(branches) => {
            Refusal(format!("{cause}: paths join {} as in K3,3", branches.iter().map(|&at| game.name(at)).join(", ")))
        }
        None => Refusal(cause.to_string()),
    }
}
