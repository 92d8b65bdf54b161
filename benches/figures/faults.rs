//! What the default flags catch: faulty proofs, faults planted in a script, and the known-wrong variants.

use std::process::Command;

use itertools::Itertools;

use crate::process::{measure, reductio};
use crate::{heading, row};

const SEEDS: std::ops::RangeInclusive<u64> = 101..=110;
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/figures/faults.awk");
const LIMIT: u64 = 600;

/// How many cases a campaign ran, up to and with its first mismatch. The further flags change no case.
fn cases_to_first_mismatch(words: &[&str], seed: u64) -> Option<u64> {
    let (mut command, folder) = (Command::new(env!("CARGO_BIN_EXE_reductio")), tempfile::tempdir().ok()?);
    let flags = format!("--seed {seed} --fail-fast --shrink-time 0 --format json");
    let run = measure(command.arg("verify").args(words).args(flags.split(' ')).current_dir(&folder), "", LIMIT)?;
    Some(run.json()["reductions"][0]["mismatches"][0]["cases"][0].as_u64()? + 1)
}

fn report(name: &str, words: &[&str]) {
    let found = SEEDS.filter_map(|seed| cases_to_first_mismatch(words, seed)).sorted().collect_vec();
    let figure = |cases: Option<&u64>| cases.map_or("-".to_owned(), u64::to_string);
    row([format!("`{name}`"), found.len().to_string(), figure(found.get(SEEDS.count() / 2)), figure(found.last())]);
}

pub fn proofs() {
    heading(&["Proof", "Seeds of 10", "Median cases", "Most cases"]);
    for name in include_str!("../faults/witnesses.tsv").lines().skip(1).filter_map(|row| row.split('\t').next()) {
        report(name, &[&format!("{}/benches/faults/{name}.py", env!("CARGO_MANIFEST_DIR"))]);
    }
}

pub fn planted() {
    heading(&["Fault", "Seeds of 10", "Median cases", "Most cases"]);
    let faults = include_str!("faults.awk").split("fault == \"").skip(1).filter_map(|rest| rest.split('"').next());
    for fault in faults.chain(["none"]) {
        let script = shlex::try_join(["awk", "-v", &format!("fault={fault}"), "-f", SCRIPT]).expect("plain words");
        report(fault, &["--from", "sat", "--to", "sat", "--exec", &script]);
    }
}

pub fn variants() {
    heading(&["Variant", "Seeds of 10", "Median cases", "Most cases"]);
    let list = reductio("list --format json", "", LIMIT).json();
    for name in list["variants"].as_array().into_iter().flatten().filter_map(|variant| variant["name"].as_str()) {
        report(name, &[name]);
    }
}
