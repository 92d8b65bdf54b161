//! The binary at and past the limits of `docs/limits.md`. Every run has 2 GB of address space.
#![cfg(all(target_os = "linux", feature = "papers"))]

use std::fs::{self, File};
use std::io;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use itertools::{Itertools, iproduct};
use tempfile::TempDir;

const BAD_INPUT: i32 = 2;
const INCONCLUSIVE: i32 = 3;

/// A scratch folder to run in.
struct Folder(TempDir);

impl Folder {
    fn with(name: &str, content: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(name, content);
        folder
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        self.command_within(2 << 20, arguments)
    }

    /// The cap on CPU time turns a budget that does not hold into a failure and not a hang.
    fn command_within(&self, kilobytes: u64, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        let script = &format!(r#"ulimit -v {kilobytes} && ulimit -t 120 && exec "$0" --jobs 1 "$@""#);
        command.args(["-c", script, env!("CARGO_BIN_EXE_reductio")]).args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert().append_context("arguments", arguments.to_owned())
    }
}

#[track_caller]
fn assert_fails_with(run: Assert, parts: &[&str]) {
    let message = String::from_utf8(run.code(BAD_INPUT).get_output().stderr.clone()).unwrap();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

#[track_caller]
fn assert_prints(run: Assert, start: &str) {
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(output.starts_with(start), "expected {start:?} at the start of: {output:.200}");
}

fn graph(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> String {
    format!("vertices {vertices}\nstart 0\n{}", edges.map(|(tail, head)| format!("edge {tail} {head}\n")).join(""))
}

fn ring(vertices: usize) -> String {
    graph(vertices, (0..vertices).map(|vertex| (vertex, (vertex + 1) % vertices)))
}

fn pigeonhole(holes: usize) -> String {
    let sits = |pigeon: usize, hole: usize| pigeon * holes + hole + 1;
    let housed = (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).join(" "));
    let apart = iproduct!(0..holes, 0..=holes, 0..=holes)
        .filter(|(_, first, second)| first < second)
        .map(|(hole, first, second)| format!("-{} -{}", sits(first, hole), sits(second, hole)));
    let clauses = housed.chain(apart).collect_vec();
    format!("p cnf {} {}\n{} 0\n", holes * (holes + 1), clauses.len(), clauses.join(" 0\n"))
}

/// For each problem, an instance that its solver cannot decide in a moment.
fn hard_instances() -> [(&'static str, String); 10] {
    let geister = "plies: 199\nhidden: b4 r4\n.uuuu.\n.uuuu.\n......\n......\n.BRBR.\n.RBRB.\n";
    let cube = |x: usize, y: usize| char::from(b"NNAN.NF"[(x * x + 3 * x * y + y) % 7]);
    let iq_row = |y| format!("{}{}", if y == 0 { '@' } else { '.' }, (1..24).map(|x| cube(x, y)).join(""));
    let circulant = iproduct!(0..200, [1, 3, 7, 11, 14]).map(|(vertex, k)| (vertex, (vertex * k + k * k) % 200));
    let unbalanced = iproduct!(0..20, 20..41).flat_map(|(left, right)| [(left, right), (right, left)]);
    [
        ("sat", pigeonhole(13)),
        ("qbf", pigeonhole(13)),
        ("geography", graph(200, circulant)),
        ("hamilton", graph(41, unbalanced)),
        ("ostle", "points: 2\nWWWWW\n.....\n..O..\n.....\nBBBBB\n".into()),
        ("iq", (0..12).map(iq_row).join("\n")),
        ("tsume", "9/9/9/9/4k4/9/9/9/9 b 2R2B4N4L9P4g4s9p 1".into()),
        ("geister", geister.into()),
        ("purple", geister.into()),
        ("anpanman", "A qqq/.../.../.../QQQ".into()),
    ]
}

#[track_caller]
fn assert_unknown(problem: &str, instance: &str, budget: &str, reason: &str) {
    let run = Folder::with("hard", instance).run(&format!("solve {problem} hard {budget}"));
    assert_prints(run.code(INCONCLUSIVE), &format!("unknown\n{reason}\n"));
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let names = (0..5000).join(" ");
    for (problems, content, limit) in [
        ("sat qbf", "p cnf 99999999999 1", "2000000"),
        ("sat qbf", "p cnf 2000001 1", "2000000"),
        ("sat qbf", "p cnf 1 99999999999", "100000000"),
        ("geography hamilton", "vertices 99999999999", "4000000"),
        ("geography hamilton", "vertices 4000001", "4000000"),
        ("geography hamilton", &format!("digraph {{ {{{names}}} -> {{{names}}} }}"), "16000000"),
        ("geography hamilton", &format!("digraph {}", "{".repeat(1_000_000)), "64"),
        ("ham-cycle", "p ds 4000001 0", "4000000"),
        ("ham-cycle", ":~~~~~~~~", "4000000"),
        ("ham-cycle", &format!("&~~????~~{}", "~".repeat((4095 * 4095_usize).div_ceil(6))), "16000000"),
        ("ham-cycle", "TYPE : HCP\nDIMENSION : 99999999999", "4000000"),
        ("ham-cycle", &(0..=2_000_000).map(|edge| format!("a{edge} b{edge}")).join("\n"), "4000000"),
        ("ham-cycle", &format!(r#"{{"nodes": [{}{{}}], "edges": []}}"#, "{},".repeat(4_000_000)), "4000000"),
        ("ostle", "points: 99999999999\nBOW", "1000"),
        ("ostle", "size: 99999999999 1", "65535"),
        ("ostle", &".".repeat(65_536), "65535"),
        ("ostle", &".\n".repeat(65_536), "65535"),
        ("iq", &format!("@{}", ".".repeat(100_000)), "100000"),
        ("iq", "turns: 99999999999999999999\n@", "18446744073709551615"),
        ("tsume", "k2/99999999999/3 b -", "50000000"),
        ("tsume", "k2/3/3 b 99999999999P", "1000000000"),
        ("tsume", "k2/3/3 b 1000000000P1000000000P1000000000P1000000000P1000000000P", "1000000000"),
        ("tsume", "zone: 99999999999\nk2/3/3 b -", "3"),
        ("geister purple", "plies: 99999999999", "199"),
        ("geister purple", "hidden: b99999999999 r1", "8"),
    ] {
        let folder = Folder::with("vast.txt", content);
        for problem in problems.split(' ') {
            assert_fails_with(folder.run(&format!("solve {problem} vast.txt")), &["vast.txt:", "limit", limit]);
        }
    }
}

#[test]
fn a_file_of_too_many_bytes_is_refused_by_name() {
    let folder = Folder(TempDir::new().unwrap());
    File::create(folder.0.path().join("sparse")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_fails_with(folder.run("solve sat sparse"), &["sparse:", "512 MiB"]);
    assert_fails_with(folder.run("solve sat /dev/zero"), &["/dev/zero:", "512 MiB"]);
}

#[test]
fn a_flag_past_a_limit_is_refused() {
    let folder = Folder::with("board", "BOW");
    assert_fails_with(folder.run("solve ostle board --points 1001"), &["--points", "1000"]);
    for (problem, _) in hard_instances() {
        assert_fails_with(folder.run(&format!("generate {problem} --size 99999999999")), &["--size", "limit"]);
    }
}

#[test]
fn an_image_past_a_limit_is_refused_by_name() {
    const COUNT: u64 = 30_000;
    let clause = |at: u64| format!("{at} -{} {} 0\n", at * 7919 % COUNT + 1, at * 104_729 % COUNT + 1);
    let folder = Folder::with("wide.cnf", &format!("p cnf {COUNT} {COUNT}\n{}", (1..=COUNT).map(clause).join("")));
    for reduction in ["sat-iq", "qbf-geography", "qbf-hamilton"] {
        assert_fails_with(folder.run(&format!("reduce {reduction} wide.cnf")), &["wide.cnf:", "limit"]);
    }
}

#[test]
fn a_header_at_the_limit_is_read() {
    for (problem, content) in [
        ("sat", "p cnf 2000000 1\n0"),
        ("hamilton", "vertices 4000000\nstart 0"),
        ("ostle", "size: 65535 65535\nB 0 0\nW 2 0\nW 1 1\nO 65534 65534"),
    ] {
        assert_prints(Folder::with("vast", content).run(&format!("solve {problem} vast")).success(), "no\n");
    }
}

#[test]
fn the_node_budget_ends_every_solver_in_unknown() {
    for (problem, instance) in hard_instances() {
        assert_unknown(problem, &instance, "--nodes 1000", "the node budget is spent");
    }
}

#[test]
fn the_timeout_ends_every_solver_in_unknown() {
    for (problem, instance) in hard_instances() {
        assert_unknown(problem, &instance, "--timeout 0.05", "the time is up");
    }
}

#[test]
fn the_memory_budget_ends_every_solver_in_unknown() {
    for (problem, instance) in hard_instances() {
        // A fruitless search for a cycle keeps only its path, so there it takes a large graph to fill the memory.
        let instance = if problem == "hamilton" { ring(100_000) } else { instance };
        assert_unknown(problem, &instance, "--memory 1", "the memory budget is spent");
    }
}

#[test]
fn the_budget_binds_building_and_drawing() {
    let folder = Folder::with("wide.cnf", "p cnf 200000 1\n1 2 3 0\n");
    folder.write("long.cnf", &format!("p cnf 10000 300\n{}", "1 0\n".repeat(300)));
    folder.write("ring", &ring(200_000));
    for (command, megabytes) in [
        ("check qbf-hamilton wide.cnf", 100),
        ("reduce qbf-hamilton wide.cnf", 10),
        ("reduce sat-iq long.cnf", 10),
        ("show hamilton ring -o ring.svg", 10),
    ] {
        for (line, reason) in [
            (format!("{command} --memory {megabytes}"), "the memory budget is spent"),
            (format!("{command} --timeout 0"), "the time is up"),
        ] {
            // Unbound, the first takes three times this address space.
            let run = folder.command_within(400 << 10, &line).assert().code(INCONCLUSIVE);
            let printed = [&run.get_output().stdout[..], &run.get_output().stderr].concat();
            assert!(String::from_utf8(printed).unwrap().contains(reason), "{line}");
        }
    }
}

#[test]
fn long_chains_are_solved_and_certified_without_overflowing_the_stack() {
    const LINKS: usize = 100_000;
    let implications = (1..LINKS).map(|variable| format!("-{variable} {} 0\n", variable + 1)).join("");
    let formula = format!("p cnf {LINKS} {}\n1 0\n{implications}-{LINKS} 0\n", LINKS + 1);
    let prefix = (1..=LINKS).map(|variable| format!("{} {variable} 0\n", ["e", "a"][variable % 2])).join("");
    for (problem, content, answer) in [
        ("sat", formula, "no"),
        ("qbf", format!("p cnf {LINKS} 1\n{prefix}{LINKS} 0\n"), "yes"),
        ("geography", ring(LINKS + 1), "no"),
        ("geography", format!("digraph {{ start=0; {} }}", (0..LINKS).join(" -> ")), "yes"),
        ("hamilton", ring(LINKS), "yes"),
        ("iq", format!("@.\n{}", ".N\n".repeat(LINKS / 2)), "yes"),
    ] {
        let folder = Folder::with("chain", &content);
        assert_prints(folder.run(&format!("solve {problem} chain --certificate proof")).success(), answer);
        assert_prints(folder.run(&format!("certify {problem} chain proof")).success(), "accepted");
    }
}

#[test]
fn deeply_nested_json_is_refused_without_overflowing_the_stack() {
    let nest = "[".repeat(200_000) + &"]".repeat(200_000);
    for (problem, instance) in hard_instances() {
        let folder = Folder::with("instance", &instance);
        folder.write("nest", &format!(r#"{{"schema":1,"problem":"{problem}","answer":"yes","certificate":{nest}}}"#));
        assert_fails_with(folder.run(&format!("certify {problem} instance nest")), &["nest:1:", "not a certificate"]);
    }
    assert_fails_with(Folder::with("nest", &nest).run("merge nest"), &["nest:1:"]);
}

const PRINTING_COMMANDS: [&str; 8] = [
    "list",
    "completions bash",
    "generate sat --seed 0",
    "reduce sat-iq small.cnf",
    "solve sat small.cnf --format json",
    "show sat small.cnf",
    "check sat-iq small.cnf",
    "verify qbf-geography --seed 1 --cases 8 --size 2",
];
const SMALL_FORMULA: &str = "p cnf 3 1\n1 -2 3 0\n";

fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    let folder = Folder::with("small.cnf", SMALL_FORMULA);
    for arguments in PRINTING_COMMANDS {
        assert_fails_with(folder.command(arguments).stdout(full_disk()).assert(), &["standard output:"]);
    }
    for arguments in ["generate sat -o", "reduce sat-iq small.cnf -o", "solve sat small.cnf --certificate"] {
        assert_fails_with(folder.run(&format!("{arguments} /dev/full")), &["/dev/full:"]);
    }
    folder.command("solve sat missing").stderr(full_disk()).assert().code(BAD_INPUT);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("small.cnf", SMALL_FORMULA);
    for arguments in PRINTING_COMMANDS {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        folder.command(arguments).stdout(writer).assert().success().stderr("");
    }
}
