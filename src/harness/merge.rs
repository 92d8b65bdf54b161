//! Joining the reports of a campaign's shards into the report of one unsharded run.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use super::mismatch::{Mismatch, first_different};
use super::{Report, Shard, Summary};
use crate::core::Error;

/// `reports` come with their file names, which errors give.
pub(crate) fn merge(reports: &[(String, Report)]) -> Result<Report, Error> {
    let shard_of = |report: &Report| report.shard.unwrap_or(Shard { index: 1, count: 1 });
    // The campaign that most files belong to is the one meant; the others are the foreign ones.
    let kin = |report: &Report| reports.iter().filter(|(_, other)| difference(report, other).is_none()).count();
    let typical = reports.iter().rev().max_by_key(|(_, report)| kin(report));
    let (first_name, first) = typical.ok_or_else(|| Error::Usage("there is no report to merge".to_owned()))?;
    let mut by_index = BTreeMap::new();
    for (name, report) in reports {
        if let Some(difference) = difference(first, report) {
            return Err(Error::Usage(format!("{name} is from another campaign than {first_name}: {difference}")));
        }
        if let Some((earlier, _)) = by_index.insert(shard_of(report).index, (name, report)) {
            return Err(Error::Usage(format!("shard {} is repeated: {earlier} and {name}", shard_of(report))));
        }
    }
    let count = shard_of(first).count;
    let missing = (1..=count).filter(|index| !by_index.contains_key(index)).map(|index| Shard { index, count });
    if by_index.len() as u64 != count {
        return Err(Error::Usage(format!("missing shards: {}", missing.take(20).join(", "))));
    }
    let join_at = |at: usize| join(&by_index.values().map(|(_, report)| &report.reductions[at]).collect_vec());
    Ok(Report { shard: None, reductions: (0..first.reductions.len()).map(join_at).collect(), ..first.clone() })
}

fn difference(one: &Report, other: &Report) -> Option<String> {
    let traits = |report: &Report| {
        let arguments = report.reductions.iter().map(|summary| format!("{:?}", summary.arguments)).join(" and ");
        let count = report.shard.map_or(1, |shard| shard.count).to_string();
        [
            ("version", report.version.clone()),
            ("seed", report.seed.to_string()),
            ("number of shards", count),
            ("command", arguments),
        ]
    };
    let (expected, found) = traits(one).into_iter().zip(traits(other)).find(|(expected, found)| expected != found)?;
    Some(format!("its {} is {}, not {}", found.0, found.1, expected.1))
}

fn join(shards: &[&Summary]) -> Summary {
    let mut total = shards[0].clone();
    shards[1..].iter().for_each(|shard| total.add_shard(shard));
    total.close(None, Duration::ZERO);
    total.mismatches.clear();
    let all = || shards.iter().flat_map(|shard| &shard.mismatches);
    // Shards that share a folder replay each other's finds. Those were not saved before the campaign.
    let is_replayed = |shard: &&Summary, mismatch: &Mismatch| {
        shard.mismatches.iter().any(|other| other.from_saved && other.instance == mismatch.instance)
    };
    let was_saved = |mismatch: &&Mismatch| {
        shards.iter().all(|shard| is_replayed(shard, mismatch))
            || all().all(|other| other.from_saved || !other.is_like(mismatch))
    };
    let saved = all().filter(was_saved).map(|mismatch| mismatch.for_cases(Vec::new()));
    let new = all().flat_map(|mismatch| mismatch.cases.iter().map(|&case| mismatch.for_cases(vec![case])));
    for mismatch in saved.chain(first_different(new.sorted_by_key(|mismatch| mismatch.cases[0]))) {
        total.add_mismatch(mismatch);
    }
    total
}
