//! From a sheet to a gadget, and back.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Sheet, misspelt};
use crate::core::{Error, InputError, Source, Token};
use crate::gadgets::{Contract, Drawing, Edit, Format, Gadget, Medium, Replacement};

type ReadContract = dyn Fn(&Sheet) -> Result<Box<dyn Contract>, InputError> + Send + Sync;

/// What the sheets of one set mean.
pub(in crate::gadgets) struct Reader {
    pub set: String,
    pub medium: Medium,
    pub read: Box<ReadContract>,
}

struct SheetFormat {
    reader: Arc<Reader>,
    header: String,
}

fn texts<'a>(words: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    words.iter().map(|word| word.text())
}

impl Reader {
    pub(in crate::gadgets) fn built_in(self: &Arc<Self>, name: &str, text: &str) -> Result<Gadget, InputError> {
        self.gadget(Sheet::read(name, &Source::new(format!("built-in {name}.txt"), text), &self.medium)?)
    }

    fn gadget(self: &Arc<Self>, sheet: Sheet) -> Result<Gadget, InputError> {
        Ok(Gadget {
            name: sheet.name.to_owned(),
            description: sheet.description.to_owned(),
            path: None,
            warnings: misspelt::review(&sheet, |meant| (self.read)(meant).is_ok())?,
            contract: (self.read)(&sheet)?,
            replacement: None,
            format: Arc::new(SheetFormat { reader: Arc::clone(self), header: sheet.header() }),
            drawing: sheet.drawing,
        })
    }

    fn replacing(self: &Arc<Self>, built_in: &Arc<Gadget>, source: &Source) -> Result<Gadget, InputError> {
        let original = Source::new(format!("built-in {}.txt", built_in.name), built_in.text());
        let original = Sheet::read(&built_in.name, &original, &self.medium)?;
        let mut sheet = Sheet::read(&built_in.name, source, &self.medium)?;
        sheet.inherit(&original);
        let ports_differ = !texts(&original.ports).eq(texts(&sheet.ports));
        let claims_differ = !texts(&original.claims).eq(texts(&sheet.claims));
        let is_dropped = |claim: &&str| !sheet.claims.iter().any(|word| word.is(claim));
        let relied_on = || Sheet { ports: original.ports.clone(), claims: original.claims.clone(), ..sheet.clone() };
        let replacement = Replacement {
            built_in: Arc::clone(built_in),
            dropped_ports: if ports_differ { texts(&original.ports).map_into().collect() } else { Vec::new() },
            dropped_claims: texts(&original.claims).filter(is_dropped).map_into().collect(),
            relied_on: (ports_differ || claims_differ).then(|| (self.read)(&relied_on())),
        };
        Ok(Gadget { replacement: Some(replacement), ..self.gadget(sheet)? })
    }
}

impl Format for SheetFormat {
    fn family(&self) -> String {
        self.reader.set.clone()
    }

    fn read(&self, old: &Arc<Gadget>, source: &Source) -> Result<Gadget, Error> {
        let built_in = old.replacement.as_ref().map_or(old, |replacement| &replacement.built_in);
        Ok(self.reader.replacing(built_in, source)?)
    }

    fn write(&self, gadget: &Gadget, _: &Path) -> Result<String, Error> {
        Ok(self.text(gadget))
    }

    /// It goes by way of a file, so that an edited gadget behaves the same once it is saved.
    fn redrawn(self: Arc<Self>, old: &Arc<Gadget>, drawing: Drawing) -> Result<Gadget, Error> {
        self.read(old, &Source::new(format!("edited {}.txt", old.name), format!("{}{drawing}", self.header)))
    }

    fn text(&self, gadget: &Gadget) -> String {
        format!("{}{}", self.header, gadget.drawing)
    }

    fn edits(&self, gadget: &Gadget) -> Vec<Edit> {
        gadget.drawing.edits(&self.reader.medium)
    }

    /// No edit puts a fixed symbol on a grid, or a new vertex in a graph.
    fn other_edits(&self, _: &Gadget) -> Option<Vec<Edit>> {
        matches!(&self.reader.medium, Medium::Grid { fixed, .. } if fixed.is_empty()).then(Vec::new)
    }

    fn empty_cell(&self) -> Option<char> {
        match &self.reader.medium {
            Medium::Grid { symbols, .. } => symbols.chars().next(),
            Medium::Graph => None,
        }
    }
}
