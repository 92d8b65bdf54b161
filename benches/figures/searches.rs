//! Checking, repairing and finding gadgets.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use reductio::Random;

use crate::process::{Measured, example, reductio};
use crate::{Options, heading, row};

const LONGEST: u64 = 120;
const FAULTS: usize = 100;
const TILE_FAULTS: usize = 20;
const SEEDS: u64 = 10;

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("the folder is there").flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).sorted().collect()
}

fn name(path: &Path) -> String {
    format!("`{}`", path.file_stem().unwrap_or_default().display())
}

fn gadgets(words: String) -> Measured {
    reductio(&format!("gadgets {words} --format json"), "", LONGEST)
}

/// The text with one of the characters in `cells` changed to another of `symbols`.
fn damaged(text: &str, cells: &[usize], symbols: &[char], random: &mut Random) -> String {
    let at = cells[random.below(cells.len())];
    let others = symbols.iter().filter(|&&symbol| !text[at..].starts_with(symbol)).collect_vec();
    format!("{}{}{}", &text[..at], others[random.below(others.len())], &text[at + 1..])
}

/// Repairs each fault that `next` writes and the check catches. It gives the words that name the damaged gadget.
fn repair_all(subject: &str, count: usize, seconds: u64, mut next: impl FnMut() -> String) {
    let broken = std::iter::repeat_with(&mut next).filter(|words| gadgets(format!("check {words}")).code == Some(1));
    // The last second is left for the start, and for the check of the result.
    let runs = broken.take(count).map(|words| gadgets(format!("repair {words} --time {}", seconds - 1)));
    let in_time = runs.filter(|run| run.code == Some(0) && run.seconds <= seconds as f64);
    let times = in_time.map(|run| run.seconds).collect_vec();
    let longest = times.iter().copied().fold(0.0, f64::max);
    row([
        subject.to_owned(),
        format!("{} of {count} in {seconds} s each", times.len()),
        format!("at most {longest:.2}"),
    ]);
}

pub fn repairs(_: &Options) {
    let (sound, random) = (files(example("gadgets").as_ref(), "toml"), &mut Random::new(2027));
    let broken = files(example("gadgets/broken").as_ref(), "toml");
    heading(&["Gadgets", "Result", "Seconds"]);
    let checks = sound.iter().chain(&broken).map(|path| gadgets(format!("check {}", path.display())).seconds);
    row(["Each example".to_owned(), "checked".to_owned(), format!("at most {:.3}", checks.fold(0.0, f64::max))]);
    for path in &broken {
        let run = gadgets(format!("repair {} --time 30", path.display()));
        let (edits, least) = (run.json()["edits"].take(), run.json()["least"].take());
        row([name(path), format!("edits: {edits}; least: {least}"), format!("{:.2}", run.seconds)]);
    }
    let folder = tempfile::tempdir().expect("a scratch folder");
    repair_all("Two-cell faults in the sound examples", FAULTS, 10, || {
        let text = fs::read_to_string(&sound[random.below(sound.len())]).expect("it is an example");
        let (text, path) = (text.replace("../rules", &example("rules")), folder.path().join("fault.toml"));
        let board = text.find("'''").unwrap_or(0);
        let symbols = "#.$012345678?".chars().filter(|&it| text[board..].contains(it)).collect_vec();
        let cells = (board..text.len()).filter(|&at| text[at..].starts_with(&symbols[..])).collect_vec();
        // A fault in the border makes no gadget file, and so is drawn again; so is one that undoes the first.
        let once = damaged(&text, &cells, &symbols, random);
        let others = cells.into_iter().filter(|&at| once.as_bytes()[at] == text.as_bytes()[at]).collect_vec();
        fs::write(&path, damaged(&once, &others, &symbols, random)).expect("the scratch folder takes a file");
        path.display().to_string()
    });
    for (set, symbols) in [("ostle", ".BW"), ("tsume", ".NSGPnsgp")] {
        let tiles = files(&Path::new("fixtures/gadgets").join(set), "txt");
        repair_all(&format!("One-cell faults in `{set}` tiles"), TILE_FAULTS, 60, || {
            let tile = &tiles[random.below(tiles.len())];
            let text = fs::read_to_string(tile).expect("it is a fixture");
            let grid = text.rfind("\n#").and_then(|last| Some(last + 1 + text[last + 1..].find('\n')?)).unwrap_or(0);
            let cells = (grid..text.len()).filter(|&at| !text[at..].starts_with('\n')).collect_vec();
            files(folder.path(), "txt").into_iter().try_for_each(fs::remove_file).expect("they are ours");
            let fault = damaged(&text, &cells, &symbols.chars().collect_vec(), random);
            fs::write(folder.path().join(tile.file_name().unwrap_or_default()), fault).expect("it takes a file");
            format!("{set} {} --tiles {}", tile.file_stem().unwrap_or_default().display(), folder.path().display())
        });
    }
}

pub fn finds(options: &Options) {
    heading(&[
        "Claim and size of",
        "Its open cells",
        "Seeds of 10, in 2 s",
        "In 30 s",
        "Fewest open cells",
        "Candidates a second",
    ]);
    for path in files(example("gadgets").as_ref(), "toml") {
        let file: toml::Table = fs::read_to_string(&path).ok().and_then(|text| text.parse().ok()).expect("it is TOML");
        let [game, board] = ["game", "board"].map(|key| file[key].as_str().unwrap_or_default());
        let is_chosen = options.only.is_empty() || options.only.iter().any(|only| name(&path).contains(only));
        let is_designed = ["toggle", "key"].iter().any(|word| name(&path).contains(word));
        if !is_chosen || is_designed || file["kind"].as_str() != Some("traversal") && !game.contains("akari") {
            continue;
        }
        let open = board.chars().filter(|&it| it != '#' && it != '\n').count() as u64;
        let line = format!("find {} --claim {}", example(&format!("gadgets/{game}")), path.display());
        let find = |seed, seconds| gadgets(format!("{line} --seed {seed} --time {seconds}")).json();
        let succeeds = |run: &serde_json::Value| run["open_cells"].as_u64().is_some_and(|size| size <= open);
        // A seed's search is the same whatever the time, so only those that miss the short time get the long one.
        let mut runs = (101..=100 + SEEDS).map(|seed| (seed, find(seed, 2))).collect_vec();
        let soon = runs.iter().filter(|(_, run)| succeeds(run)).count();
        runs.iter_mut().filter(|(_, run)| !succeeds(run)).for_each(|(seed, run)| *run = find(*seed, 29));
        let all = |key| runs.iter().filter_map(move |(_, run)| run[key].as_f64());
        row([
            name(&path),
            open.to_string(),
            soon.to_string(),
            runs.iter().filter(|(_, run)| succeeds(run)).count().to_string(),
            all("open_cells").reduce(f64::min).iter().join(""),
            format!("{:.0}", all("candidates").sum::<f64>() / all("seconds").sum::<f64>()),
        ]);
    }
}
