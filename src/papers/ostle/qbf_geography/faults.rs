//! The known-wrong variant `qbf-geography:no-parity`.

use std::sync::Arc;

use super::QbfGeography;
use super::builder::{Builder, End};
use crate::core::{Generate, Refusal};
use crate::papers::known_wrong::KnownWrong;
use crate::sat::Qbf;

pub(in crate::papers) fn no_parity() -> KnownWrong<QbfGeography> {
    let words = ("no-parity", "crossovers without the extra vertex that keeps the turn");
    KnownWrong {
        // The smallest formulas have no crossing, so they are passed over.
        generate: Some(Arc::new(|random, size| Qbf::generate(random, size.max(3)))),
        ..KnownWrong::new(QbfGeography::default(), words, |sound, formula| sound.build(formula, splice))
    }
}

/// Splices each crossover in as if it were one edge. It is six, so the turn changes hands.
fn splice(builder: &mut Builder, [left, right]: [End; 2]) -> Result<[End; 2], Refusal> {
    let [left_in, right_in, left_out, right_out] = builder.place("crossover", left.mover)?;
    builder.edge(left, left_in);
    builder.edge(right, right_in);
    Ok([End { mover: left.mover, ..left_out }, End { mover: right.mover, ..right_out }])
}
