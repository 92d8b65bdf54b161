//! An author's gadget file in the one model.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Behaviour, BoardGadget, GadgetFile, Games, anneal};
use crate::core::picture::{Picture, titled};
use crate::core::{Budget, Error, Exhausted, Point, Source};
use crate::gadgets::set::typed;
use crate::gadgets::{Drawing, Edit, Failure, Format, Gadget, GadgetSearch};

pub(crate) const BEHAVIOUR: &str = "\nbehaviour:";

impl From<GadgetFile> for Gadget {
    fn from(file: GadgetFile) -> Self {
        Self {
            name: file.name(),
            description: file.description(),
            path: Some(file.path.clone()),
            drawing: file.gadget.drawing(),
            warnings: Vec::new(),
            contract: Box::new(file.gadget.clone()),
            replacement: None,
            format: Arc::new(file),
        }
    }
}

fn on_board(gadget: &Gadget) -> &BoardGadget {
    typed(&*gadget.contract)
}

impl Format for GadgetFile {
    fn family(&self) -> String {
        self.game_path.file_stem().unwrap_or_default().display().to_string()
    }

    fn read(&self, _: &Arc<Gadget>, source: &Source) -> Result<Gadget, Error> {
        let mut games = Games::of(&self.game_path, &self.gadget.game);
        Ok(Self::read(&self.path, source, &mut games, Budget::default())?.into())
    }

    fn write(&self, gadget: &Gadget, path: &Path) -> Result<String, Error> {
        self.text_with(on_board(gadget), path)
    }

    fn redrawn(self: Arc<Self>, old: &Arc<Gadget>, drawing: Drawing) -> Result<Gadget, Error> {
        // The cells that stay include the ports, which the drawing shows by their letters.
        let changes = drawing.cells().zip(old.drawing.cells()).filter(|(new, old)| new != old);
        Ok(Gadget {
            name: old.name.clone(),
            description: old.description.clone(),
            path: old.path.clone(),
            contract: Box::new(on_board(old).painted(&changes.map(|(new, _)| new).collect_vec())),
            drawing,
            warnings: Vec::new(),
            replacement: None,
            format: self,
        })
    }

    fn text(&self, gadget: &Gadget) -> String {
        gadget.drawing.to_string()
    }

    fn snapshot_head(&self, gadget: &Gadget) -> String {
        format!("ports: {}\n\nlayout:\n{}{BEHAVIOUR}\n", self.gadget.ports_value(), gadget.drawing)
    }

    fn change_from(&self, gadget: &Gadget, snapshot: &str, budget: &Budget) -> Option<String> {
        on_board(gadget).infer(budget).ok().map_or_else(
            || same_as(snapshot, &gadget.contract.behaviour(budget).ok()?),
            |behaviour| behaviour.change_from_snapshot(snapshot, &self.gadget.letters),
        )
    }

    fn scope(&self) -> Option<String> {
        Some(self.gadget.scope())
    }

    fn solutions(&self, gadget: &Gadget, budget: &Budget) -> Option<Result<Vec<Picture>, Exhausted>> {
        match on_board(gadget).panels(budget) {
            Ok(panels) => Some(Ok(titled(panels, gadget.title()))),
            Err(failure) => failure.decided().err().map(Err),
        }
    }

    fn edits(&self, gadget: &Gadget) -> Vec<Edit> {
        on_board(gadget).whole_edits().into_iter().map(Edit::Cells).collect()
    }

    fn other_edits(&self, gadget: &Gadget) -> Option<Vec<Edit>> {
        let edits = || on_board(gadget).partial_edits().into_iter().map(Edit::Cells).collect();
        self.gadget.game.knows_symbols().then(edits)
    }

    fn empty_cell(&self) -> Option<char> {
        Some(self.gadget.game.look().floor)
    }

    /// Gadget files give a cell by its row and then its column.
    fn describe(&self, drawing: &Drawing, edit: &Edit) -> String {
        let Edit::Cells(cells) = edit else { return drawing.describe(edit) };
        cells.iter().map(|((x, y), symbol)| format!("{y},{x} to {symbol}")).join(", ")
    }

    fn quick_verdict(&self, gadget: &Gadget, budget: &Budget) -> Option<Result<(), Failure>> {
        Some(on_board(gadget).verdict(budget))
    }

    fn repair_by_annealing(
        &self,
        broken: &Gadget,
        pinned: &[Point],
        search: &GadgetSearch,
    ) -> Option<(Drawing, usize)> {
        anneal::repair(on_board(broken), pinned, search).map(|(mended, edits)| (mended.drawing(), edits))
    }
}

/// What is said of a gadget whose snapshot has these lines of behaviour.
pub(crate) fn same_as(snapshot: &str, lines: &[String]) -> Option<String> {
    let before = snapshot.rsplit_once(BEHAVIOUR)?.1.trim().lines();
    lines.iter().map(|line| line.trim_end()).eq(before).then(|| "redrawn, does the same".to_owned())
}

impl Behaviour {
    pub(crate) fn change_from_snapshot(&self, snapshot: &str, letters: &[char]) -> Option<String> {
        let before = snapshot.rsplit_once(BEHAVIOUR)?.1.trim().lines();
        same_as(snapshot, &self.lines(letters)).or_else(|| Some(format!("now {}", self.change_from(before, letters)?)))
    }
}
