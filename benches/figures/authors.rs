//! What an author's own files cost: proof files and rules files.

use std::fs;

use itertools::Itertools;

use crate::process::{example, reductio};
use crate::{Options, heading, row};

const COPY: &str = "SOURCE = TARGET = 'sat'\ndef reduce(formula): return formula";
const CASES: f64 = 10_000.0;
/// A puzzle without a goal, of so many positions.
const POSITIONS: f64 = 200_000.0;
const COUNTER: &str = "class Counter:
    def moves(self, n): return [m for m in (n + 1, 2 * n) if m <= 200_000]
    def goal(self, n): return False
SOURCE, TARGET = 'sat', Counter()
def reduce(formula): return 1";
const SECONDS_A_LEVEL: u64 = 10;

pub fn proofs(options: &Options) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let timed = |proof: &str, line: &str, input: &str| {
        let path = folder.path().join("proof.py");
        fs::write(&path, proof).expect("the scratch folder takes a file");
        let run = reductio(&line.replace("PROOF", &path.to_string_lossy()), input, options.limit);
        assert_eq!(run.code, Some(0), "{}", run.stdout);
        run.seconds
    };
    heading(&["Task", "A second"]);
    let seconds = timed(COPY, &format!("verify PROOF --seed 1 --jobs 1 --cases {CASES}"), "");
    row(["Cases of a proof that copies its formula, one job".to_owned(), format!("{:.0}", CASES / seconds)]);
    let seconds = timed(COUNTER, "check PROOF -", "p cnf 0 1\n0\n");
    row(["Positions from `moves`, searched and then checked".to_owned(), format!("{:.0}", POSITIONS / seconds)]);
}

pub fn rules(options: &Options) {
    let solve = |game: &str, board: &str, flags: &str| {
        let line = format!("solve {} - --timeout {SECONDS_A_LEVEL} --format json {flags}", example(game));
        let run = reductio(&line, board, 3 * SECONDS_A_LEVEL);
        (run.json(), run.seconds)
    };
    heading(&["Task", "Result", "Seconds"]);
    let (result, seconds) = solve("rules/domineering.toml", &"......\n".repeat(6), "");
    row(["Domineering, 6 x 6".to_owned(), result["answer"].to_string(), format!("{seconds:.2}")]);
    let file = options.public.join("microban.txt");
    let Ok(text) = fs::read_to_string(&file) else { return row([format!("{} cannot be read", file.display())]) };
    let groups = text.lines().chunk_by(|line| line.trim_start().starts_with('#'));
    let levels =
        groups.into_iter().filter(|(is_level, _)| *is_level).map(|(_, mut rows)| rows.join("\n")).collect_vec();
    let least = levels.iter().take(4).map(|level| solve("rules/sokoban.toml", level, "--shortest").0["value"].clone());
    row(["Microban 1 to 4, the fewest moves".to_owned(), least.format(", ").to_string(), String::new()]);
    let results = (1..).zip(&levels).map(|(number, level)| (number, solve("rules/sokoban.toml", level, "")));
    let (solved, missed): (Vec<_>, Vec<_>) =
        results.partition(|(_, (result, seconds))| result["answer"] == "yes" && *seconds < SECONDS_A_LEVEL as f64);
    row([
        "Microban".to_owned(),
        format!("{} of {}; not {}", solved.len(), levels.len(), missed.iter().map(|it| it.0).format(", ")),
        format!("{:.1} for those", solved.iter().map(|(_, (_, seconds))| seconds).sum::<f64>()),
    ]);
}
