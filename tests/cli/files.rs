//! No output replaces an input, another output, or a file of another kind.

use std::fs;

use super::Scratch;

const FORMULA: &str = "p cnf 3 1\n1 -2 3 0\n";
const AN_INPUT: &str = "is an input";
const TWO_OUTPUTS: &str = "would hold two outputs";

fn with_inputs() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("one.cnf", FORMULA);
    scratch.write("push-1.toml", include_str!("../../examples/rules/push-1.toml"));
    scratch.write("fork.toml", &include_str!("../../examples/gadgets/push-1-fork.toml").replace("../rules/", ""));
    scratch.write("seal.toml", &include_str!("../../examples/gadgets/push-1-seal.toml").replace("../rules/", ""));
    scratch
}

/// The command is refused for `cause` before it prints a result, and `file` stays as it was.
#[track_caller]
fn assert_kept(scratch: &Scratch, line: &str, file: &str, cause: &str) {
    let before = fs::read(scratch.path(file)).ok();
    assert_eq!(scratch.run(line).exits(2).says(cause).stdout, "", "{line}");
    assert_eq!(fs::read(scratch.path(file)).ok(), before, "{line}");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn an_input_is_kept_by_whatever_path_it_is_named() {
    let scratch = with_inputs();
    fs::hard_link(scratch.path("one.cnf"), scratch.path("hard")).unwrap();
    let mut names = vec!["one.cnf", "./one.cnf", "new/../one.cnf", "a/b/../../hard", "hard"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("one.cnf", scratch.path("soft")).unwrap();
        std::os::unix::fs::symlink(".", scratch.path("here")).unwrap();
        names.extend(["soft", "here/one.cnf", "new/../here/soft"]);
        assert_kept(&scratch, "reduce sat-iq soft -o one.cnf", "one.cnf", AN_INPUT);
    }
    for name in names {
        assert_kept(&scratch, &format!("reduce sat-iq one.cnf -o {name}"), "one.cnf", AN_INPUT);
    }
    assert!(!scratch.path("new").exists());
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn every_file_that_a_command_reads_is_an_input() {
    let scratch = with_inputs();
    scratch.run("gadgets export ostle --out tiles").exits(0);
    scratch.run("reduce qbf-geography one.cnf -o graph.dot").exits(0);
    for (line, file) in [
        ("gadgets find push-1.toml --claim wire --size 3x3 -o new/../push-1.toml", "push-1.toml"),
        ("gadgets find --from fork.toml -o push-1.toml", "push-1.toml"),
        ("gadgets repair fork.toml -o push-1.toml", "push-1.toml"),
        ("gadgets repair ostle turn --tiles tiles -o tiles/straight.txt", "tiles/straight.txt"),
        ("generate push-1.toml -o push-1.toml", "push-1.toml"),
        ("reduce geography-ostle graph.dot --tiles tiles -o tiles/turn.txt", "tiles/turn.txt"),
        ("show geography graph.dot -o graph.dot", "graph.dot"),
    ] {
        assert_kept(&scratch, line, file, AN_INPUT);
    }
    scratch.run("gadgets export ostle --tiles tiles --out tiles").exits(0);
}

#[test]
fn a_script_and_what_it_may_read_are_inputs() {
    let scratch = with_inputs();
    scratch.write("proof.py", "import helper\nTABLE = open('table.json').read()\n");
    scratch.write("helper.py", "");
    scratch.write("table.json", "[]");
    fs::hard_link(scratch.path("helper.py"), scratch.path("link")).unwrap();
    for file in ["proof.py", "helper.py", "link", "table.json"] {
        assert_kept(&scratch, &format!("reduce proof.py one.cnf -o {file}"), file, AN_INPUT);
    }
    assert_kept(&scratch, "verify proof.py --html helper.py", "helper.py", AN_INPUT);
    assert_kept(&scratch, "verify --from sat --to sat --exec 'sh <link' --junit helper.py", "helper.py", AN_INPUT);
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_report_a_picture_or_a_certificate_replaces_only_its_own_kind() {
    let scratch = with_inputs();
    assert_kept(&scratch, "gadgets check --html fork.toml seal.toml", "fork.toml", "is not an HTML page");
    let commands = [
        ("solve sat one.cnf --certificate", "proof.json"),
        ("gadgets check fork.toml --junit", "junit.xml"),
        ("gadgets check fork.toml --html", "page.html"),
        ("gadgets infer fork.toml -o", "picture.svg"),
        ("gadgets show fork.toml -o", "picture.tex"),
        ("show sat one.cnf -o", "picture.txt"),
        ("show ham-cycle prism.s6 -o", "picture.dot"),
    ];
    scratch.fixture("graphs/sparse6.s6", "prism.s6");
    let mut contents = vec![FORMULA.to_owned(), "\\documentclass{article}".to_owned(), r#"{"vertices": 1}"#.to_owned()];
    for (command, file) in commands {
        scratch.write(file, "");
        scratch.run(&format!("{command} {file}")).exits(0);
        contents.push(scratch.read(file));
    }
    scratch.write("one.cnf", "p cnf 2 1\n-2 1 0\n");
    for ((command, file), own) in commands.into_iter().zip(&contents[3..]) {
        for content in contents.iter().filter(|content| *content != own) {
            scratch.write(file, content);
            assert_kept(&scratch, &format!("{command} {file}"), file, "is never overwritten by one");
        }
        scratch.write(file, own);
        scratch.run(&format!("{command} {file}")).exits(0);
    }
    scratch.write("audit.tsv", "paper\tid\toutcome\tfound\n");
    assert_kept(&scratch, "audit iq --record audit.tsv", "audit.tsv", "is not a record of an audit");
    scratch.write("audit.tsv", include_str!("../../snapshots/audit.tsv"));
    scratch.run("audit iq --nodes 1 --record audit.tsv").exits(3);
}

#[test]
fn two_outputs_are_two_files() {
    let scratch = with_inputs();
    assert_kept(&scratch, "verify sat-iq --junit report --html new/../report", "report", TWO_OUTPUTS);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("report", scratch.path("dangling")).unwrap();
        assert_kept(&scratch, "verify sat-iq --junit report --html dangling", "report", TWO_OUTPUTS);
        scratch.run("gadgets check fork.toml --junit /dev/null --html /dev/null").exits(0);
    }
    let accept = "gadgets check fork.toml --snapshots snaps --accept --html snaps/fork.snap";
    assert_kept(&scratch, accept, "snaps/fork.snap", TWO_OUTPUTS);
    fs::create_dir(scratch.path("other")).unwrap();
    scratch.write("other/fork.toml", &scratch.read("seal.toml").replace("push-1.toml", "../push-1.toml"));
    let map = "reductio-out/mutation-own/fork.svg";
    assert_kept(&scratch, "gadgets mutate fork.toml other/fork.toml", map, TWO_OUTPUTS);
}

#[cfg(target_os = "linux")]
#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn redirected_streams_are_inputs_and_outputs_too() {
    let scratch = with_inputs();
    let shell = |line: &str| -> super::Run {
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &format!("\"$0\" {line}"), super::BINARY])
            .current_dir(scratch.path(""))
            .output()
            .unwrap()
            .into()
    };
    shell("reduce sat-iq - -o one.cnf <one.cnf").exits(2).says(AN_INPUT);
    assert_eq!(scratch.read("one.cnf"), FORMULA);
    shell("solve sat one.cnf --certificate out >out").exits(2).says(TWO_OUTPUTS);
    scratch.write("log", "earlier\n");
    shell("generate sat -o /dev/stdout >>log").exits(0);
    assert!(scratch.read("log").starts_with("earlier\np cnf"));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_missing_folder_hides_no_file_from_new_or_export() {
    let scratch = with_inputs();
    scratch.write("proof.py", "mine");
    assert_kept(&scratch, "new missing/../proof.py", "proof.py", "exists already");
    scratch.write("door.txt", "mine");
    assert_kept(&scratch, "gadgets export iq --out missing/..", "door.txt", "has been edited");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_saved_case_keeps_its_notes_when_it_is_found_again() {
    let (scratch, verify) = (Scratch::new(), "verify sat-iq:paper-k --seed 1 --cases 20 --size 2 --format json");
    let case = scratch.run(verify).exits(1).summary()["mismatches"][0]["file"].as_str().unwrap().to_owned();
    let noted = format!("c a note\r\n{}", scratch.read(&case));
    scratch.write(&case, &noted);
    scratch.run(verify).exits(1);
    assert_eq!(scratch.read(&case), noted);
    // Now it is another instance, under the name that the mismatch would get.
    scratch.write(&case, FORMULA);
    let found = scratch.run(verify).exits(1).summary()["mismatches"][0].take();
    assert_eq!(scratch.read(&case), FORMULA);
    assert_eq!(scratch.read(found["file"].as_str().unwrap()), found["instance"]);
}

#[test]
fn an_unused_snapshot_fails_if_orphans_are_rejected() {
    let (scratch, check) = (with_inputs(), "gadgets check fork.toml --snapshots snaps");
    scratch.run(&format!("{check} --accept --orphans reject")).exits(0);
    scratch.write("snaps/gone.snap", "kept");
    scratch.run(check).exits(0);
    scratch.run(&format!("{check} --accept --orphans reject --junit junit.xml")).exits(1).says("gone.snap: an orphan");
    assert_eq!(scratch.read("snaps/gone.snap"), "kept");
    scratch.run("gadgets check fork.toml --orphans reject").exits(2).says("--snapshots");

    let xml = scratch.read("junit.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let attributes: Vec<_> = junit.root_element().attributes().map(|it| (it.name(), it.value())).collect();
    // Jenkins's schema allows only these and `time`.
    assert_eq!(attributes, [("name", "reductio gadgets check"), ("tests", "3"), ("failures", "1"), ("errors", "0")]);
}
