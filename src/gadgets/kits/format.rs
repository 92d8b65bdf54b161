//! A kit in the one model of gadgets, and its figures.
//!
//! Its drawing is a sheet: the tiles one below the other, with an empty row between each two.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::{Itertools, chain};

use super::check::Scope;
use super::closing::Ends;
use super::file::KitFile;
use super::model::{Kit, KitKind, Placed};
use super::tile::{Flow, Pose, Role, Tile};
use super::tiling::Substituted;
use crate::core::board_file::Rows;
use crate::core::graphic::{Graphic, Pen, centre_of};
use crate::core::picture::{Board, Ink, Picture, titled};
use crate::core::{Budget, Error, Exhausted, Point, Random, Source};
use crate::gadgets::boards::diagram::outward;
use crate::gadgets::boards::format::{BEHAVIOUR, same_as};
use crate::gadgets::boards::{BoardGadget, Games, Kind};
use crate::gadgets::set::typed;
use crate::gadgets::{Contract, Drawing, Edit, Finding, Format, Gadget};
use crate::rules_files::text_of;

struct KitContract {
    kit: Arc<Kit>,
    /// If it is an edit of a kit: the tiles that differ, and whether that kit is known to hold.
    edited: Option<(Vec<usize>, bool)>,
    holds: AtomicBool,
}

impl Contract for KitContract {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        let holds = |findings: &[Finding]| findings.iter().all(|it| it.outcome.is_ok());
        let findings = match &self.edited {
            None => self.kit.check(Scope::ALL, budget),
            Some((tiles, was_sound)) => {
                match self.kit.check(Scope { tiles: Some(tiles), is_brief: true, ..Scope::ALL }, budget) {
                    findings if *was_sound || !holds(&findings) => findings,
                    _ => self.kit.check(Scope { is_brief: true, ..Scope::ALL }, budget),
                }
            }
        };
        self.holds.store(holds(&findings), Ordering::Relaxed);
        findings
    }

    fn draw(&self) -> Option<Picture> {
        let mut board = self.kit.game.picture(&self.kit.sheet());
        board.ruling = crate::core::picture::Ruling::None;
        for (index, tile) in self.kit.drawn() {
            let cells = self.kit.sheet_cells(index).minmax().into_option()?;
            board.above.extend([Graphic::frame(cells.0, cells.1, Pen::THIN)]);
            board.above.push(Graphic::text((board.width as f64 + 2.0, cells.0.1 as f64), &tile.name, 0.6));
        }
        Some(board.into())
    }

    /// What each tile claims. The check says whether it does that.
    fn behaviour(&self, _: &Budget) -> Result<Vec<String>, Exhausted> {
        let line = |(_, tile): (_, &Tile)| {
            let meaning = match &tile.role {
                Role::Table(entries) => entries
                    .iter()
                    .positions(|&count| count > 0)
                    .map(|row| format!("{row:00$b}", tile.ports().len()))
                    .join(" "),
                role if self.kit.kind == KitKind::Signal => format!("{role:?} {:?}", tile.moves).to_lowercase(),
                role => format!("{role:?}").to_lowercase(),
            };
            format!("{} [{}] {meaning}", tile.name, tile.ports().iter().format(" "))
        };
        Ok(self.kit.drawn().map(line).collect())
    }
}

impl From<Arc<KitFile>> for Gadget {
    fn from(file: Arc<KitFile>) -> Self {
        file.gadget(Arc::clone(&file.kit), None)
    }
}

fn kit_of(gadget: &Gadget) -> &Kit {
    &typed::<KitContract>(&*gadget.contract).kit
}

impl KitFile {
    fn gadget(self: &Arc<Self>, kit: Arc<Kit>, edited: Option<(Vec<usize>, bool)>) -> Gadget {
        let claim = if kit.is_parsimonious { "parsimonious " } else { "" };
        Gadget {
            name: self.name(),
            description: format!("a {claim}{} kit", kit.kind),
            path: Some(self.path.clone()),
            drawing: Drawing::Grid(kit.sheet()),
            warnings: Vec::new(),
            contract: Box::new(KitContract { kit, edited, holds: AtomicBool::new(false) }),
            replacement: None,
            format: Arc::clone(self) as Arc<dyn Format>,
        }
    }

    /// The edits of each tile, at their places in the sheet.
    fn tile_edits(gadget: &Gadget, list: impl Fn(&BoardGadget) -> Vec<Vec<(Point, char)>>) -> Vec<Edit> {
        let kit = kit_of(gadget);
        let of_tile = |(index, tile): (usize, &Tile)| {
            let (game, rows, top) = (kit.game.clone(), tile.poses[0].rows.clone(), kit.sheet_top(index));
            let edits = list(&BoardGadget {
                game,
                kind: Kind::Slide,
                letters: Vec::new(),
                ports: Vec::new(),
                claim: None,
                rows,
            });
            edits
                .into_iter()
                .map(move |cells| Edit::Cells(cells.into_iter().map(|((x, y), it)| ((x, y + top), it)).collect()))
        };
        kit.drawn().flat_map(of_tile).collect()
    }
}

impl Format for KitFile {
    fn family(&self) -> String {
        self.game_path.file_stem().unwrap_or_default().display().to_string()
    }

    fn read(&self, _: &Arc<Gadget>, source: &Source) -> Result<Gadget, Error> {
        Ok(Arc::new(Self::read(
            &self.path,
            source,
            &mut Games::of(&self.game_path, &self.kit.game),
            Budget::default(),
        )?)
        .into())
    }

    fn write(&self, gadget: &Gadget, path: &Path) -> Result<String, Error> {
        self.text_with(kit_of(gadget), path)
    }

    fn redrawn(self: Arc<Self>, old: &Arc<Gadget>, drawing: Drawing) -> Result<Gadget, Error> {
        let (Drawing::Grid(sheet), before) = (drawing, typed::<KitContract>(&*old.contract)) else {
            unreachable!("a kit's drawing is a grid")
        };
        let (mut kit, mut edited) = (
            Kit::clone(&before.kit),
            before.edited.clone().unwrap_or((Vec::new(), before.holds.load(Ordering::Relaxed))),
        );
        for ((index, tile), rows) in
            before.kit.drawn().zip(sheet.split(Vec::is_empty)).filter(|((_, it), rows)| it.poses[0].rows != *rows)
        {
            kit.tiles[index] =
                tile.clone().posed(Pose { rows: rows.to_vec(), ..tile.poses[0].clone() }, tile.poses.len(), &kit.maps);
            edited.0.push(index);
        }
        Ok(self.gadget(Arc::new(kit.measured(&Budget::default())), Some(edited)))
    }

    fn text(&self, gadget: &Gadget) -> String {
        kit_of(gadget).drawn().map(|(_, tile)| format!("{}:\n{}", tile.name, text_of(&tile.poses[0].rows))).join("\n")
    }

    fn snapshot_head(&self, gadget: &Gadget) -> String {
        let Kit { blank, gap, maps, .. } = kit_of(gadget);
        let (turned, mirrored) = (&maps.turned, &maps.mirrored);
        let head = format!(
            "{}\ngap {gap}, turned {turned:?}, mirrored {mirrored:?}\n\nblank:\n{}",
            gadget.description,
            text_of(blank)
        );
        format!("{head}\n{}{BEHAVIOUR}\n", self.text(gadget))
    }

    fn change_from(&self, gadget: &Gadget, snapshot: &str, budget: &Budget) -> Option<String> {
        same_as(snapshot, &gadget.contract.behaviour(budget).ok()?)
            .map(|_| "redrawn, with the same ports and roles".to_owned())
    }

    fn claim_word(&self) -> &'static str {
        "stage"
    }

    fn figure(&self, gadget: &Gadget, _: &Budget) -> Vec<Picture> {
        let kit = kit_of(gadget);
        titled(kit.drawn().map(|(_, tile)| kit.panel(tile, tile.name.clone())).collect(), gadget.title())
    }

    fn solutions(&self, gadget: &Gadget, budget: &Budget) -> Option<Result<Vec<Picture>, Exhausted>> {
        let kit = kit_of(gadget);
        let panels = match kit.kind {
            KitKind::Table => kit.usable().flat_map(|tile| kit.solved_rows(tile, budget)).collect(),
            KitKind::Slide => {
                let states = kit.tiles.iter().sorted_by_key(|tile| tile.drawn);
                states.map(|tile| kit.panel(tile, format!("{} {}", tile.name, tile.state()))).collect()
            }
            _ => return None,
        };
        Some(Ok(titled(panels, gadget.title())))
    }

    fn edits(&self, gadget: &Gadget) -> Vec<Edit> {
        Self::tile_edits(gadget, BoardGadget::whole_edits)
    }

    fn other_edits(&self, gadget: &Gadget) -> Option<Vec<Edit>> {
        self.kit.game.knows_symbols().then(|| Self::tile_edits(gadget, BoardGadget::partial_edits))
    }

    fn empty_cell(&self) -> Option<char> {
        Some(self.kit.game.look().floor)
    }

    fn describe(&self, drawing: &Drawing, edit: &Edit) -> String {
        let Edit::Cells(cells) = edit else { return drawing.describe(edit) };
        let told = |&((x, y), symbol): &(Point, char)| {
            let (index, tile) = self
                .kit
                .drawn()
                .filter(|it| self.kit.sheet_top(it.0) <= y)
                .last()
                .expect("the first tile is at the top");
            format!("{} {},{x} to {symbol}", tile.name, y - self.kit.sheet_top(index))
        };
        cells.iter().map(told).join(", ")
    }
}

impl Kit {
    fn sheet(&self) -> Rows {
        let tiles = self.drawn().map(|(_, tile)| tile.poses[0].rows.clone());
        Itertools::intersperse(tiles, vec![Vec::new()]).flatten().collect()
    }

    fn sheet_top(&self, tile: usize) -> i64 {
        self.tiles[..tile].iter().map(|tile| tile.poses[0].rows.len() as i64 + 1).sum()
    }

    pub(super) fn sheet_cells(&self, tile: usize) -> impl Iterator<Item = Point> + use<> {
        let (rows, top) = (&self.tiles[tile].poses[0].rows, self.sheet_top(tile));
        (0..rows[0].len() as i64).cartesian_product(top..top + rows.len() as i64)
    }

    /// A tile with a mark outside each port: an arrow, or a table's letter.
    fn panel(&self, tile: &Tile, name: String) -> Board {
        let (pose, mut board) = (&tile.poses[0], Board { name, ..self.game.picture(&tile.poses[0].rows) });
        let (middle, length) = ((self.size as f64 - 1.0) / 2.0, (self.size as f64 / 6.0).max(0.7));
        for (port, letter) in pose.ports.iter().zip('a'..) {
            let (x, y) = centre_of(port.square);
            let pitch = (self.size + self.gap) as f64;
            let edge = (outward(((x * pitch + middle, y * pitch + middle), port.side), middle + 0.5), port.side);
            let (near, far, pen) =
                (outward(edge, 0.12), outward(edge, length), Pen { ink: Ink::Red, width: length / 8.0 });
            board.above.extend(match port.flow {
                Flow::In => Graphic::arrow(vec![far, near], pen, false),
                Flow::Out => Graphic::arrow(vec![near, far], pen, false),
                Flow::Undirected => vec![Graphic::Text {
                    centre: outward(edge, 0.6 * length),
                    text: letter.into(),
                    size: 0.8 * length,
                    ink: Ink::Red,
                }],
            });
        }
        // Every panel has the same margins, so that the tiles of a sheet line up.
        let corners =
            [(-0.5 - length, -0.5 - length), (board.width as f64 - 0.5 + length, board.height as f64 - 0.5 + length)];
        board.below.push(Graphic::rectangle(corners[0], corners[1], None, None));
        Board { words: format!("ports: {}\n", pose.ports.iter().format(" ")), ..board }
    }

    /// The tile between its caps, solved, for each row that has a solution.
    fn solved_rows(&self, tile: usize, budget: &Budget) -> Vec<Board> {
        let Role::Table(entries) = &self.tiles[tile].role else { return Vec::new() };
        let closings = self.closings(&[Placed { at: (0, 0), tile, pose: 0 }], Ends::Deciding, &mut Random::new(0));
        let panel = |tiles: Vec<Placed>| {
            let (row, substituted) = (self.row_of(&tiles), self.substitute(&tiles).ok()?);
            let board = (entries[row] > 0).then(|| self.game.instance(substituted.rows))?;
            let Picture::Board(solved) = self.solved(&board, budget).picture else { return None };
            let name = format!("{} {row:01$b}", self.tiles[tile].name, self.tiles[tile].ports().len());
            Some(Board {
                name,
                caption: String::new(),
                ..solved.cropped(substituted.outlines[0].from, substituted.outlines[0].to)
            })
        };
        closings.into_iter().filter_map(panel).sorted_by(|one, other| one.name.cmp(&other.name)).collect()
    }

    /// Draws each tile's outline on its board, with what the tiles stand for.
    pub(super) fn outline(
        &self,
        board: &mut Board,
        tiles: &[Placed],
        substituted: &Substituted,
        names: &[(usize, String)],
        blamed: Option<usize>,
    ) {
        let width = (self.size as f64 / 40.0).max(0.1);
        let frames = tiles.iter().zip(&substituted.outlines).map(|(placed, outline)| {
            let is_blamed = Some(self.tiles[placed.tile].drawn) == blamed;
            let pen = if is_blamed { Pen { ink: Ink::Red, width: 2.0 * width } } else { Pen { ink: Ink::Blue, width } };
            (is_blamed, Graphic::frame(outline.from, outline.to, pen))
        });
        let size = (self.size as f64 / 3.5).max(0.9);
        let label = |(tile, name): &(usize, String)| {
            let (x, y) = centre_of(substituted.outlines[*tile].from);
            let far = (x - 0.3 + crate::core::graphic::text_width(name, size) + 0.3 * size, y - 0.3 + 1.2 * size);
            let centre = ((x - 0.3 + far.0) / 2.0, (y - 0.3 + far.1) / 2.0);
            [
                Graphic::rectangle((x - 0.3, y - 0.3), far, Some(Ink::White), Some(Pen::HAIR)),
                Graphic::text(centre, name, size),
            ]
        };
        board.above.extend(chain(frames.sorted_by_key(|it| it.0).map(|it| it.1), names.iter().flat_map(label)));
    }
}
