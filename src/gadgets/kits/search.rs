//! The search for a whole table kit, from a puzzle's rules alone.
//!
//! It draws two caps that make a joint. Then it draws tiles, and keeps each that has a new table and holds beside the
//! others, until the gates of a formula can be derived. A tile that it keeps may shut better ones out, so it starts anew
//! now and then.

use std::path::Path;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::check::Scope;
use super::closing::Ends;
use super::gates::Gates;
use super::model::{Kit, KitKind, Placed};
use super::routing::Router;
use super::tile::{Claimed, Flow, Port, Pose, Role, SymbolMaps, Tile};
use crate::core::board_file::Rows;
use crate::core::{Error, Random, Side, path_from};
use crate::gadgets::GadgetSearch;
use crate::gadgets::boards::Game;
use crate::gadgets::boards::file::board_value;
use crate::gadgets::networks::tables::reordered;
use crate::rules_files::text_of;

/// The drawings of one attempt: of caps, and of other tiles since the last that was kept.
const CAP_DRAWS: usize = 300;
const TILE_DRAWS: usize = 2500;
const BATCH: usize = 32;
const SAMPLED_BOARDS: usize = 48;
const MOST_TILES: usize = 24;

const STRAIGHT: &[Side] = &[Side::West, Side::East];
const BENT: &[Side] = &[Side::West, Side::South];
const SHAPES: [&[Side]; 5] = [&[Side::East], STRAIGHT, BENT, &[Side::West, Side::South, Side::East], &Side::ALL];

struct KitSearch<'a> {
    search: &'a GadgetSearch<'a>,
    random: Random,
    /// The wall and the floor come first.
    symbols: Vec<char>,
}

/// The kit's file, as it is to stand at `path`.
pub(crate) fn find(
    (game, game_path): (Game, &Path),
    size: usize,
    path: &Path,
    search: &GadgetSearch,
) -> Result<Option<String>, Error> {
    let refusal = |cause: &str| Error::Usage(format!("{}: --kit needs {cause}", game_path.display()));
    game.kind().counter.ok_or_else(|| refusal("a puzzle with `encode` or `solve`"))?;
    let (wall, floor) = (game.look().wall, game.look().floor);
    let symbols =
        [wall, floor].into_iter().chain(game.symbols().ok_or_else(|| refusal("GAME's `symbols`"))?).unique().collect();
    let (blank, maps) = (vec![vec![wall; size]; size], SymbolMaps::default());
    let empty = Kit {
        game,
        kind: KitKind::Table,
        is_parsimonious: true,
        size,
        gap: 0,
        blank,
        maps,
        tiles: Vec::new(),
        is_directed_joint: false,
    };
    let mut state = KitSearch { search, random: Random::new(search.seed), symbols };
    while !search.is_over() {
        if let Some(kit) = state.with_caps(&empty).and_then(|kit| state.completed(kit)) {
            return Ok(Some(file_of(&kit, &path_from(path, game_path)?)));
        }
    }
    Ok(None)
}

fn table(entries: impl IntoIterator<Item = u64>) -> Role {
    Role::Table(entries.into_iter().collect())
}

/// Whether no port is forced, and none is free of the others. Other tables only crowd the kit.
fn relates_all_ports(entries: &[u64]) -> bool {
    (0..entries.len().ilog2()).all(|port| {
        let half = |bit: usize| (0..entries.len()).filter(move |row| row >> port & 1 == bit).map(|row| entries[row]);
        [0, 1].into_iter().all(|bit| half(bit).any(|count| count > 0)) && (entries.len() == 2 || !half(0).eq(half(1)))
    })
}

/// Whether two tables differ only in the order of their ports.
fn is_renaming(one: &[u64], other: &[u64]) -> bool {
    let ports = one.len().ilog2() as usize;
    let fits = |order: Vec<usize>| reordered(one, &order).eq(other.iter().copied());
    one.len() == other.len() && (0..ports).permutations(ports).any(fits)
}

impl Kit {
    fn with_tile(&self, (rows, sides): (Rows, &[Side]), role: Role, claimed: Claimed) -> Self {
        let ports = sides.iter().map(|&side| Port { square: (0, 0), side, flow: Flow::Undirected }).collect();
        let tile = Tile {
            name: format!("{}{}", text_of(&rows), sides.iter().format("")),
            role,
            claimed,
            moves: [0; 2],
            poses: Vec::new(),
            alike: Vec::new(),
            drawn: self.tiles.len(),
        };
        let mut kit = self.clone();
        kit.tiles.push(tile.posed(Pose { rows, ports, extent: (1, 1) }, 8, &self.maps));
        kit
    }

    /// The table of the last tile between the caps, unless a row has more than one solution.
    fn measure_last(&self, search: &GadgetSearch) -> Option<Vec<u64>> {
        let (tile, budget) = (self.tiles.len() - 1, search.budget.small());
        let mut entries = vec![0; 1 << self.tiles[tile].ports().len()];
        for tiles in self.closings(&[Placed { at: (0, 0), tile, pose: 0 }], Ends::Deciding, &mut Random::new(0)) {
            entries[self.row_of(&tiles)] =
                u64::try_from(self.solve_blind(&tiles, true, &budget).ok()?).ok().filter(|&count| count <= 1)?;
        }
        Some(entries)
    }

    /// On a sample of the boards that hold these tiles.
    fn seems_to_hold(&self, tiles: &[usize], search: &GadgetSearch) -> bool {
        let scope = Scope { tiles: Some(tiles), is_brief: true, has_whole: false, most_boards: SAMPLED_BOARDS };
        self.check(scope, &search.budget.small()).iter().all(|it| it.outcome.is_ok())
    }

    /// The tile to blame, if the whole check fails.
    fn check_whole(&self, search: &GadgetSearch) -> Result<(), Option<usize>> {
        let Some(failed) = self.check(Scope::ALL, &search.budget).into_iter().find(|it| it.outcome.is_err()) else {
            return Ok(());
        };
        let blame = failed.counterexample().and_then(|it| it.tiling.as_ref()?.blame.as_ref());
        Err(self.tiles.iter().position(|tile| Some(&tile.name) == blame))
    }

    fn with_only(mut self, is_kept: impl Fn(&Self, usize) -> bool) -> Self {
        self.tiles =
            (0..self.tiles.len()).filter(|&tile| is_kept(&self, tile)).map(|tile| self.tiles[tile].clone()).collect();
        self.tiles.iter_mut().enumerate().for_each(|(index, tile)| tile.drawn = index);
        self
    }

    /// Without the tiles that no gate and no wire is made of.
    fn pruned(self, gates: &Gates) -> Self {
        self.with_only(|kit, tile| {
            tile < 2 || kit.is_wire(tile) || gates.0.values().any(|it| it.network.tiles.contains(&tile))
        })
    }
}

impl KitSearch<'_> {
    /// Mostly wall along the closed sides, floor at the ports, and often the same in a mirror.
    fn drawing(&mut self, size: usize, sides: &[Side]) -> Rows {
        let (random, last) = (&mut self.random, size as i64 - 1);
        let (walls, is_symmetric) = (random.within(1..=6), random.one_in(2));
        let mut rows = vec![vec![self.symbols[0]; size]; size];
        for (x, y) in iproduct!(0..=last, 0..=last) {
            let edges = Side::ALL
                .into_iter()
                .filter(|side| [y == 0, x == last, y == last, x == 0][*side as usize])
                .collect_vec();
            let is_middle = (2 * x - last).abs() <= 1 || (2 * y - last).abs() <= 1;
            let at_ports = edges.iter().filter(|side| sides.contains(side)).count();
            // Small clues are the useful ones.
            let clue = random.below(self.symbols.len()).min(random.within(2..=self.symbols.len().max(3) - 1)).max(2);
            let choice = match (at_ports, edges.len()) {
                (1, 1) if is_middle && !random.one_in(8) => 1,
                (0, 1..) if !random.one_in(12) => 0,
                (1.., _) if random.below(8) < walls => 0,
                _ => [0, 1, clue, clue][random.below(4)],
            };
            rows[y as usize][x as usize] = self.symbols[choice.min(self.symbols.len() - 1)];
        }
        for (x, y) in iproduct!(0..size, 0..size).filter(|_| is_symmetric) {
            let (x2, y2) = match sides {
                BENT => (size - 1 - y, size - 1 - x),
                [_] => (x, size - 1 - y),
                _ => (size - 1 - x, y),
            };
            rows[y2][x2] = rows[y][x];
        }
        rows
    }

    fn with_caps(&mut self, empty: &Kit) -> Option<Kit> {
        let cap = |kit: &Kit, rows: &Rows, is_on: bool| {
            kit.with_tile((rows.clone(), SHAPES[0]), table([u64::from(!is_on), u64::from(is_on)]), Claimed::Cap(is_on))
        };
        let drawings = (0..CAP_DRAWS).map(|_| self.drawing(empty.size, SHAPES[0])).unique();
        // Caps with few cells leave most room for the tiles beside them.
        let drawings = drawings
            .sorted_by_key(|rows| rows.iter().flatten().filter(|&&it| it != empty.blank[0][0]).count())
            .collect_vec();
        let mut pairs = (0..drawings.len()).array_combinations().collect_vec();
        self.random.shuffle(&mut pairs);
        pairs.sort_by_key(|&[_, other]| other / 8);
        pairs.into_iter().take(4 * CAP_DRAWS).take_while(|_| self.search.goes_on()).find_map(|[on, off]| {
            let kit = cap(&cap(empty, &drawings[on], true), &drawings[off], false).measured(&self.search.budget);
            kit.seems_to_hold(&[0, 1], self.search).then_some(kit)
        })
    }

    fn completed(&mut self, mut kit: Kit) -> Option<Kit> {
        let (mut seen, mut draws) = (FxHashSet::default(), 0);
        while draws < TILE_DRAWS && kit.tiles.len() < MOST_TILES && self.search.goes_on_after(BATCH as u64) {
            // Wires come first, since nothing can be laid without them.
            let has_wire = |sides: &[Side]| {
                (0..kit.tiles.len()).any(|it| {
                    kit.is_wire(it) && kit.tiles[it].ports().iter().map(|it| it.side).eq(sides.iter().copied())
                })
            };
            let lacking = [STRAIGHT, BENT].into_iter().find(|sides| !has_wire(sides));
            let shapes = (0..BATCH)
                .map(|_| {
                    lacking.unwrap_or(
                        SHAPES[[0, 1, 2, 3, 3, 3, 3, 3][self.random.below(8)] + usize::from(self.random.one_in(16))],
                    )
                })
                .collect_vec();
            let batch = shapes
                .into_iter()
                .map(|sides| (self.drawing(kit.size, sides), sides))
                .filter(|it| seen.insert(it.clone()))
                .collect_vec();
            draws += if lacking.is_some() { 4 * BATCH } else { BATCH };
            let measure = |drawn: &(Rows, &[Side])| {
                kit.with_tile(drawn.clone(), table(vec![0; 1 << drawn.1.len()]), Claimed::Rows)
                    .measure_last(self.search)
            };
            for (entries, drawn) in batch.par_iter().map(measure).collect::<Vec<_>>().into_iter().zip(batch) {
                let Some(entries) = entries.filter(|it| relates_all_ports(it)) else { continue };
                let (next, last) = (kit.with_tile(drawn, table(entries.clone()), Claimed::Counts), kit.tiles.len());
                let is_known = |tile: &Tile| {
                    matches!(&tile.role, Role::Table(known) if is_renaming(known, &entries))
                        && (tile.ports() == next.tiles[last].ports() || !next.is_wire(last))
                };
                if kit.tiles.iter().any(is_known)
                    || lacking.is_some() && !next.is_wire(last)
                    || !next.seems_to_hold(&[last], self.search)
                {
                    continue;
                }
                (kit, draws) = (next, 0);
                let gates = kit.gates(&self.search.budget).0;
                if gates.missing().is_empty() && Router::new(&kit).is_complete() {
                    let pruned = kit.clone().pruned(&gates);
                    let Err(blamed) = pruned.check_whole(self.search) else { return Some(pruned) };
                    let blamed = &pruned.tiles[blamed.filter(|&tile| tile >= 2)?].name;
                    kit = kit.with_only(|kit, tile| kit.tiles[tile].name != *blamed);
                }
            }
        }
        None
    }
}

fn file_of(kit: &Kit, game_path: &str) -> String {
    let (game, blank) = (toml::Value::from(game_path), toml::Value::from(kit.blank[0][0].to_string()));
    let mut text =
        format!("game = {game}\nkind = \"table\"\nclaim = \"parsimonious\"\nsize = {}\nblank = {blank}\n", kit.size);
    for (index, tile) in kit.tiles.iter().enumerate() {
        let (Role::Table(entries), ports) = (&tile.role, tile.ports()) else { continue };
        let rows =
            entries.iter().positions(|&count| count > 0).map(|row| format!("{row:00$b} = 1", ports.len())).join(", ");
        let (name, claim) = match tile.claimed {
            Claimed::Cap(is_on) => (if is_on { "on" } else { "off" }.to_owned(), String::new()),
            _ if kit.is_wire(index) => {
                (if ports[1].side == Side::East { "wire" } else { "turn" }.to_owned(), "claim = \"wire\"\n".to_owned())
            }
            _ => (format!("tile-{index}"), format!("claim = {{ {rows} }}\n")),
        };
        text += &format!(
            "\n[tiles.{name}]\nports = \"{}\"\n{claim}board = {}\n",
            ports.iter().format(" "),
            board_value(text_of(&tile.poses[0].rows))
        );
    }
    text
}
