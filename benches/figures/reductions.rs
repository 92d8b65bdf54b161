//! The reductions and the harness: set tasks, cases a second, and the largest sizes in reach.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use reductio::{Answer, Budget, Cnf, Goal, Problem, Qbf, Quantifier, Random, Variable, decide};

use crate::process::{generated, reductio};
use crate::{Options, heading, row};

const LONGEST_TASK: u64 = 600;
/// With fewer, one job idles for much of a run while the other ends its last case.
const FEWEST_CASES: f64 = 30.0;
const DRAWS_A_CLAUSE: usize = 200;
/// The reduction, and the variables and clauses of three for which it is solved blind.
const BLIND: [(&str, usize, usize); 3] = [("qbf-geography", 28, 40), ("qbf-ostle", 10, 14), ("qbf-tsume", 4, 4)];
const OF_EACH_ANSWER: u64 = 5;

/// A formula with an alternating prefix, three distinct variables a clause, and this answer. A random one is nearly
/// always false for a trivial reason, so each clause but the last is drawn until the formula stays true.
fn formula(variables: usize, clauses: usize, wanted: Answer, seed: u64) -> String {
    let mut random = Random::new(seed);
    let quantified = |index: usize| ([Quantifier::Exists, Quantifier::ForAll][index % 2], Variable::from_index(index));
    let qbf = |clauses| Qbf::new((0..variables).map(quantified), Cnf::new(variables, clauses));
    let mut grown = || {
        (1..=clauses).try_fold(Vec::new(), |earlier, count| {
            let answer = if count == clauses { wanted } else { Answer::Yes };
            let mut clause = || {
                let literals =
                    std::iter::repeat_with(|| Variable::from_index(random.below(variables)).literal(random.one_in(2)));
                literals.unique_by(|literal| literal.variable()).take(3).collect()
            };
            let mut longer = (0..DRAWS_A_CLAUSE).map(|_| [earlier.clone(), vec![clause()]].concat());
            longer.find(|all| decide(&qbf(all.clone()), Goal::Answer, &Budget::default()).verdict() == answer.into())
        })
    };
    qbf((0..DRAWS_A_CLAUSE).find_map(|_| grown()).expect("some formula of this size has the answer")).write()
}

pub fn blind(options: &Options) {
    heading(&["Reduction", "Variables, clauses", "Answer", "Decided and checked", "Seconds", "Most MB"]);
    let chosen =
        BLIND.into_iter().filter(|(name, ..)| options.only.is_empty() || options.only.iter().any(|it| it == name));
    for ((name, variables, clauses), answer) in chosen.cartesian_product([Answer::Yes, Answer::No]) {
        let line = format!("check {name} - --evidence solved --timeout {} --format json", options.limit);
        let run = |seed| reductio(&line, &formula(variables, clauses, answer, seed), options.limit);
        let runs = (options.seed..options.seed + OF_EACH_ANSWER).map(run);
        let decided =
            runs.filter(|run| run.code == Some(0) && run.json()["results"][0]["unchecked"] == 0).collect_vec();
        row([
            format!("`{name}`"),
            format!("{variables}, {clauses}"),
            answer.to_string(),
            format!("{} of {OF_EACH_ANSWER}", decided.len()),
            decided.iter().map(|run| format!("{:.1}", run.seconds)).join(", "),
            decided.iter().map(|run| run.megabytes).max().iter().join(""),
        ]);
    }
}

pub fn targets(options: &Options) {
    heading(&["Command", "Input", "Exit", "Seconds", "MB"]);
    let task = |line: &str, name: &str, input: &str| {
        let run = reductio(line, input, LONGEST_TASK);
        let exit = run.code.map_or("timed out".to_owned(), |code| code.to_string());
        row([format!("`{line}`"), name.to_owned(), exit, format!("{:.2}", run.seconds), run.megabytes.to_string()]);
    };
    let on_file = |line: &str, path: &Path| match fs::read_to_string(path) {
        Ok(text) => task(line, &path.file_name().unwrap_or_default().to_string_lossy(), &text),
        Err(cause) => row([format!("`{line}`"), format!("{}: {cause}", path.display())]),
    };
    for line in [
        "verify --seed 1",
        "verify sat-iq --cases 2000 --seed 1",
        "gadgets check",
        "audit",
        "audit anpanman",
        "generate geister --count 100 --min-plies 9 --seed 1",
    ] {
        task(line, "", "");
    }
    task("solve anpanman -", "the start", "A qqq/.../.../.../QQQ");
    for name in ["uf20-01", "uf50-01", "uuf50-01"] {
        on_file("check sat-iq - --evidence solved", &options.public.join(format!("cnf/{name}.cnf")));
    }
    for answer in [Answer::Yes, Answer::No] {
        let name = format!("10 variables, 20 clauses of 3, {answer}");
        task("check qbf-ostle - --evidence composed", &name, &formula(10, 20, answer, 1));
    }
    for name in ["contradiction", "crossing", "crossing-wrong-carrier", "copy-true", "copy-false"] {
        on_file(
            "check hamilton-tsume - --evidence solved",
            &Path::new("fixtures/hamilton").join(format!("{name}.ham")),
        );
    }
    let (true_prefix, false_prefix) = ("e 1 0\na 2 0\ne 3 0", "a 1 0\ne 2 3 0");
    for (evidence, prefix, answer) in
        [("certified", true_prefix, "true"), ("composed", true_prefix, "true"), ("composed", false_prefix, "false")]
    {
        let example = format!("p cnf 3 3\n{prefix}\n3 0\n-1 2 -3 0\n-1 -2 0\n");
        task(&format!("check qbf-tsume - --evidence {evidence}"), &format!("the paper's example, {answer}"), &example);
    }
    let graph = generated("geography", 10_000, 2, LONGEST_TASK).unwrap_or_default();
    task("show geography - -o graph.svg", graph.lines().next().unwrap_or_default(), &graph);
}

fn sound_reductions(options: &Options) -> Vec<serde_json::Value> {
    let all =
        reductio("list --format json", "", LONGEST_TASK).json()["reductions"].as_array().cloned().unwrap_or_default();
    all.into_iter()
        .filter(|reduction| options.only.is_empty() || options.only.iter().any(|name| reduction["name"] == name[..]))
        .collect()
}

pub fn throughput(options: &Options) {
    heading(&["Reduction", "Size", "Cases", "A second, 1 job", "A second, 2 jobs", "Speed-up"]);
    for reduction in sound_reductions(options) {
        let name = reduction["name"].as_str().unwrap_or_default();
        let campaign =
            |flags: String| reductio(&format!("verify {name} --seed 1 --format json {flags}"), "", LONGEST_TASK);
        let cases = campaign("--jobs 1 --time 4".to_owned()).json()["reductions"][0]["cases"].as_f64().unwrap_or(0.0);
        let cases = cases.max(FEWEST_CASES);
        let rate = |jobs| cases / campaign(format!("--jobs {jobs} --cases {cases}")).seconds;
        // Taking turns keeps a slow spell of the machine from falling on one side alone.
        let (one, two) = (0..3).fold((0.0, 0.0), |(one, two), _| (rate(1).max(one), rate(2).max(two)));
        row([
            name.to_owned(),
            reduction["size"].to_string(),
            cases.to_string(),
            format!("{one:.1}"),
            format!("{two:.1}"),
            format!("{:.2}", two / one),
        ]);
    }
}

/// Doubles the size, from the reduction's default, until an instance is not decided in time.
pub fn reach(options: &Options) {
    heading(&["Reduction", "Evidence", "Largest size", "Seconds", "What stops the next"]);
    for reduction in sound_reductions(options) {
        let name = reduction["name"].as_str().unwrap_or_default();
        for evidence in reduction["evidence"].as_array().into_iter().flatten().filter_map(|evidence| evidence.as_str())
        {
            let (mut size, mut largest) = (reduction["size"].as_u64().unwrap_or(1) as usize, ("none".to_owned(), 0.0));
            let obstacle = loop {
                match attempt(name, evidence, size, options.limit) {
                    Ok(seconds) => (largest, size) = ((size.to_string(), seconds), 2 * size),
                    Err(obstacle) => break obstacle,
                }
            };
            row([name, evidence, &largest.0, &format!("{:.1}", largest.1), &obstacle]);
        }
    }
}

/// The longer time of a YES and a NO instance. Only a YES can be certified.
fn attempt(name: &str, evidence: &str, size: usize, limit: u64) -> Result<f64, String> {
    let source = name.split('-').next().unwrap_or_default();
    let mut longest: f64 = 0.0;
    for seed in if evidence == "certified" { &[2][..] } else { &[2, 3] } {
        let instance = generated(source, size, *seed, limit).ok_or("the generator's limit")?;
        let run = reductio(
            &format!("check {name} - --evidence {evidence} --timeout {limit} --format json"),
            &instance,
            limit,
        );
        match run.code {
            Some(0) => longest = longest.max(run.seconds),
            Some(2) => return Err("the reduction's size limit".to_owned()),
            Some(_) => return Err(run.json()["results"][0]["reason"].as_str().unwrap_or_default().to_owned()),
            None => return Err("the time".to_owned()),
        }
    }
    Ok(longest)
}
