//! `partition`, `subset-sum` and `three-partition`.

mod bins;
mod generate;
mod rivals;
mod sums;
mod walk;

use self::sums::{Asks, Numbers};
use super::question::data_kind;
use crate::core::ProblemKind;

pub(super) fn kinds() -> [ProblemKind; 3] {
    let summaries = [
        (Asks::Halves, "Do the numbers split into two equal sums?"),
        (Asks::Target, "Do some of the numbers sum to the target?"),
        (Asks::Triples, "Do the 3m numbers split into m triples of equal sum?"),
    ];
    summaries
        .map(|(asks, summary)| data_kind(asks.name(), summary, move |it| Numbers::read(asks, it)).generated_by(asks))
}
