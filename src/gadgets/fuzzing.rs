//! The fuzzer's way to the gadget readers, which are not public.

use super::geography::GeographyGadgets;
use super::hamilton::HamiltonGadgets;
use super::iq::IqParts;
use super::ostle::OstleTiles;
use super::tsume::TsumeTiles;
use super::{GadgetSet, Sheet};
use crate::core::Source;

/// Reads `file` in place of the gadget `SET/NAME`, draws it and writes it again. `None` if it is refused.
pub fn rewrite_gadget(gadget: &str, file: &[u8]) -> Option<String> {
    let (set, name) = gadget.split_once('/')?;
    let rewrite = match set {
        GeographyGadgets::NAME => rewrite::<GeographyGadgets>,
        HamiltonGadgets::NAME => rewrite::<HamiltonGadgets>,
        IqParts::NAME => rewrite::<IqParts>,
        OstleTiles::NAME => rewrite::<OstleTiles>,
        TsumeTiles::NAME => rewrite::<TsumeTiles>,
        _ => return None,
    };
    rewrite(name, &Source::new("input", file))
}

fn rewrite<S: GadgetSet>(name: &str, source: &Source) -> Option<String> {
    let &(_, built_in) = S::BUILT_IN.iter().find(|&&(known, _)| known == name)?;
    let built_in = Source::new("built-in", built_in);
    let mut sheet = Sheet::read(name, source).ok()?;
    sheet.inherit(&Sheet::read(name, &built_in).ok()?);
    S::draw(&S::read(&sheet).ok()?);
    Some(sheet.write())
}
