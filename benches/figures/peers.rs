//! Our solvers beside other people's.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use reductio::{Problem, Source, Tsume};

use crate::process::{generated, measure, reductio};
use crate::{Options, heading, row};

/// The answer, if there is one in time, and the seconds taken.
type Timing = (Option<bool>, f64);

/// cshogi's df-pn, timed from inside so that Python's start does not count.
const CSHOGI: &str = "import cshogi, sys, time
solver = cshogi.DfPn()
solver.set_max_depth(2000)
solver.set_max_search_node(2**31 - 1)
board = cshogi.Board(sys.stdin.read().strip())
started = time.perf_counter()
print(solver.search(board), time.perf_counter() - started)";

fn files(folder: &Path, extensions: &[&str]) -> Vec<(String, Source)> {
    let Ok(entries) = fs::read_dir(folder) else {
        println!("(no files: {} cannot be read)\n", folder.display());
        return Vec::new();
    };
    let paths = entries.flatten().map(|entry| entry.path()).sorted();
    let wanted =
        paths.filter(|path| path.extension().is_some_and(|end| extensions.iter().any(|wanted| end == *wanted)));
    wanted
        .filter_map(|path| Some((path.file_stem()?.to_string_lossy().into_owned(), Source::open(&path).ok()?)))
        .collect()
}

fn cell(timing: Option<Timing>) -> String {
    match timing {
        Some((Some(is_yes), seconds)) => format!("{} {seconds:.3}", if is_yes { "yes" } else { "no" }),
        Some((None, _)) => "unknown".to_owned(),
        None => "not run".to_owned(),
    }
}

fn ours(problem: &str, text: &str, limit: u64) -> Timing {
    let run = reductio(&format!("solve {problem} - --timeout {limit} --format json"), text, 2 * limit);
    (run.json()["answer"].as_str().filter(|&answer| answer != "unknown").map(|answer| answer == "yes"), run.seconds)
}

pub fn formulas(options: &Options, problem: &str, extension: &str, peer: &str, sizes: &[usize]) {
    // The peers refuse SATLIB's trailer and a wrong header, so both sides get the formula written plainly.
    let plain = |source: &Source| match problem {
        "sat" => reductio::Cnf::read(source).map(|cnf| cnf.write()),
        _ => reductio::Qbf::read(source).map(|qbf| qbf.write()),
    };
    let public = files(&options.public.join(extension), &[extension])
        .into_iter()
        .filter_map(|(name, source)| Some((name, plain(&source).ok()?)));
    let random = itertools::iproduct!(sizes, [2, 3]).filter_map(|(&size, seed)| {
        Some((format!("size {size}, seed {seed}"), generated(problem, size, seed, options.limit)?))
    });
    heading(&["Formula", "Reductio", peer]);
    for (name, text) in public.chain(random) {
        let theirs = measure(&mut Command::new(peer), &text, options.limit);
        let theirs =
            theirs.map(|run| (run.code.filter(|code| [10, 20].contains(code)).map(|code| code == 10), run.seconds));
        row([name, cell(Some(ours(problem, &text, options.limit))), cell(theirs)]);
    }
}

pub fn mates(options: &Options) {
    let engines = options.usi.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect_vec();
    let problems = files(&options.public.join("tsume"), &["sfen", "kif"]);
    heading(
        &["Problem", "Reductio", "cshogi", "shtsume"]
            .into_iter()
            .chain(engines.iter().map(|name| &**name))
            .collect_vec(),
    );
    let mut totals = vec![(0, 0.0); 3 + engines.len()];
    for (name, sfen) in
        problems.into_iter().filter_map(|(name, source)| Some((name, Tsume::read(&source).ok()?.write())))
    {
        let (sfen, limit) = (sfen.trim(), options.limit);
        let mut timings = vec![Some(ours("tsume", sfen, limit)), cshogi(&options.python, sfen, limit)];
        timings.push(options.shtsume.as_ref().and_then(|program| shtsume(program, sfen, limit)));
        timings.extend(options.usi.iter().map(|engine| usi(engine, sfen, limit)));
        for (total, timing) in totals.iter_mut().zip(&timings) {
            if let Some((Some(_), seconds)) = timing {
                *total = (total.0 + 1, total.1 + seconds);
            }
        }
        row([name].into_iter().chain(timings.into_iter().map(cell)));
    }
    row(["answered".to_owned()]
        .into_iter()
        .chain(totals.iter().map(|(count, seconds)| format!("{count} in {seconds:.2}"))));
}

fn cshogi(python: &Path, sfen: &str, limit: u64) -> Option<Timing> {
    let run = measure(Command::new(python).args(["-c", CSHOGI]), sfen, limit).filter(|run| run.code != Some(1))?;
    let answer = run
        .stdout
        .split_whitespace()
        .collect_tuple()
        .and_then(|(mate, seconds)| Some((Some(mate == "True"), seconds.parse().ok()?)));
    answer.or(Some((None, run.seconds)))
}

fn shtsume(program: &Path, sfen: &str, limit: u64) -> Option<Timing> {
    let run = measure(Command::new(program).arg(sfen), "", limit)?;
    let answer = [("不詰", false), ("詰みました", true)].into_iter().find(|(words, _)| run.stdout.contains(words));
    Some((answer.map(|(_, is_mate)| is_mate), run.seconds))
}

/// Timed from `go mate` to `checkmate`, so that the engine's start and its table do not count.
fn usi(engine: &Path, sfen: &str, limit: u64) -> Option<Timing> {
    let mut child =
        Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (mut stdin, mut lines) =
        (child.stdin.take()?, BufReader::new(child.stdout.take()?).lines().map_while(Result::ok));
    let mut ask = |request: &str, reply: &str| {
        writeln!(stdin, "{request}").ok().and_then(|()| lines.find(|line| line.starts_with(reply)))
    };
    let settings = [("USI_Hash", "1024"), ("Threads", "1"), ("PostSearchLevel", "None")]
        .map(|(name, value)| format!("setoption name {name} value {value}\n"));
    let ready = ask("usi", "usiok").and_then(|_| ask(&format!("{}isready", settings.concat()), "readyok"));
    let started = Instant::now();
    let reply = ready.and_then(|_| ask(&format!("position sfen {sfen}\ngo mate {}", 1000 * limit), "checkmate"));
    let seconds = started.elapsed().as_secs_f64();
    let _ = child.kill().and_then(|()| child.wait());
    reply.map(|reply| ((!reply.contains("timeout")).then(|| !reply.contains("nomate")), seconds))
}
