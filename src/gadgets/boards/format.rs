//! An author's gadget file in the one model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{BoardGadget, GadgetFile, anneal, gadget_files};
use crate::core::{Budget, Error, Point, Source};
use crate::gadgets::set::{GadgetSet, typed};
use crate::gadgets::{Drawing, Edit, Failure, Format, Gadget, GadgetSearch};

const BEHAVIOUR: &str = "\nbehaviour:";

impl GadgetSet {
    /// The named gadget files, and those in the named folders.
    pub(crate) fn of_files(paths: &[PathBuf], budget: Budget) -> Result<Self, Error> {
        Ok(Self::of_read_files(gadget_files(paths, budget)?))
    }

    pub(super) fn of_read_files(files: Vec<GadgetFile>) -> Self {
        Self::new::<BoardGadget>("own", files.into_iter().map_into())
    }
}

impl From<GadgetFile> for Gadget {
    fn from(file: GadgetFile) -> Self {
        Self {
            name: file.name(),
            description: file.claim_value().unwrap_or_default(),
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
        let real_path = self.game_path.canonicalize().map_err(Error::io(&self.game_path))?;
        let mut games = BTreeMap::from([(real_path, self.gadget.game.clone())]);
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
        let before = snapshot.rsplit_once(BEHAVIOUR)?.1.trim();
        let letters = &self.gadget.letters;
        if gadget.contract.behaviour(budget).ok()?.iter().map(|line| line.trim_end()).eq(before.lines()) {
            return Some("redrawn, does the same".to_owned());
        }
        Some(format!("now {}", on_board(gadget).infer(budget).ok()?.change_from(before.lines(), letters)?))
    }

    fn scope(&self) -> Option<String> {
        Some(self.gadget.scope())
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
