//! Rules files and an author's own gadgets.

use super::Scratch;
use super::boards::with_sokoban;

const FORK: &str = include_str!("../../examples/gadgets/push-1-fork.toml");

/// A folder with Push-1 and its fork, in `gadgets/fork.toml`.
fn with_fork() -> Scratch {
    let scratch = Scratch::new();
    ["rules", "gadgets"].into_iter().for_each(|folder| std::fs::create_dir(scratch.path(folder)).unwrap());
    scratch.write("rules/push-1.toml", include_str!("../../examples/rules/push-1.toml"));
    scratch.write("gadgets/fork.toml", FORK);
    scratch
}

#[test]
fn a_rules_file_stands_for_a_problem_and_certifies_both_answers() {
    let scratch = with_fork();
    for (board, answer) in [("@$..\n##x#\n", "yes"), ("@$$.\n##x#\n", "no")] {
        scratch.write("board.txt", board);
        let solved = scratch.run("solve rules/push-1.toml board.txt --certificate proof.json --format json").exits(0);
        let certified = scratch.run("certify rules/push-1.toml board.txt proof.json --format json").exits(0);
        assert_eq!([&solved.json()["answer"], &certified.json()["answer"]], [answer; 2]);
    }
    scratch.feed("certify rules/push-1.toml - proof.json", "@$..\n##x#\n").exits(1);
    scratch.feed("solve rules/push-1.toml -", "@.\n.?\n").exits(2).says("2:2").says("unknown symbol");
}

#[test]
fn a_snapshot_tells_a_new_drawing_from_a_new_behaviour() {
    let (scratch, check) = (with_fork(), "gadgets check gadgets --snapshots snaps");
    scratch.run(check).exits(1).says("missing");
    scratch.run(&format!("{check} --accept")).exits(0);
    scratch.write("snaps/fork.snap", &scratch.read("snaps/fork.snap").replace('\n', "\r\n"));
    scratch.write("snaps/gone.snap", "");
    scratch.run(check).exits(0).says("gone.snap: an orphan");
    scratch.write("gadgets/fork.toml", &FORK.replace("#.#####", "#.###.#"));
    scratch.run(check).exits(1).says("redrawn, does the same");
    scratch.write("gadgets/fork.toml", &FORK.replace("a.$.#.c", "a...#.c"));
    scratch.run(check).exits(1).says("now allows");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_spent_budget_neither_changes_a_snapshot_nor_becomes_one() {
    let scratch = with_fork();
    for (gadgets, name) in [("gadgets", "fork"), ("tsume toll_W_E", "tsume-toll_W_E"), ("hamilton xor", "hamilton-xor")]
    {
        let (check, file) = (format!("gadgets check {gadgets} --snapshots {name}"), format!("{name}/{name}.snap"));
        scratch.run(&format!("{check} --accept --nodes 3")).exits(3).says("the snapshot stays as it is");
        assert!(!scratch.path(&file).exists());
        scratch.run(&format!("{check} --accept")).exits(0);
        scratch.run(&format!("{check} --nodes 3")).exits(3);
    }
}

#[test]
fn a_broken_gadget_is_shown_and_mended_into_another_file() {
    let scratch = with_fork();
    scratch.write("gadgets/fork.toml", include_str!("../../examples/gadgets/broken/push-1-fork-broken.toml"));
    scratch.write("gadgets/fork.toml", &scratch.read("gadgets/fork.toml").replace("../../", "../"));
    scratch.run("gadgets check gadgets --junit junit.xml --html page.html").exits(1).says("allows a>a b>c");
    assert!(
        roxmltree::Document::parse(&scratch.read("junit.xml"))
            .unwrap()
            .descendants()
            .any(|it| it.has_tag_name("failure"))
    );
    scratch.run("gadgets check gadgets --nodes 3").exits(3).says("undecided");
    scratch.run("gadgets repair gadgets/fork.toml -o gadgets/fork.toml").exits(2).says("never overwritten");
    scratch.run("gadgets repair gadgets/fork.toml -o mended.toml").exits(0).says("which is the least");
    assert_eq!(scratch.run("gadgets infer mended.toml --format json").exits(0).json()["name"], "fork");
    scratch.run("gadgets infer mended.toml -o fork.svg").exits(0);
    roxmltree::Document::parse(&scratch.read("fork.svg")).unwrap();
}

#[test]
fn a_search_writes_a_gadget_that_holds_or_says_that_there_is_none() {
    let scratch = with_fork();
    scratch.run("gadgets find rules/push-1.toml --claim wire --size 3x4 -o wire.toml").exits(0).says("3 open cells");
    scratch.run("gadgets check wire.toml").exits(0);
    scratch.run("gadgets find rules/push-1.toml --claim diode --size 4x4").exits(3).says("the search was exhaustive");
    scratch.run("gadgets find rules/push-1.toml --claim wire --size 3x4 --nodes 1").exits(3).says("was not exhaustive");
}

#[test]
fn a_maze_that_disagrees_blames_the_gadget() {
    let scratch = with_fork();
    scratch.write("gadgets/fork.toml", &FORK.replace("a.$.#.c", "a.....c"));
    scratch
        .run("verify --gadgets gadgets --seed 1 --size 2 --fail-fast")
        .exits(1)
        .says("blame: gadgets/fork.toml leaks");
}

#[test]
fn a_way_back_that_should_not_be_there_shows_in_a_maze_with_keys() {
    let (scratch, examples) = (Scratch::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gadgets"));
    scratch.fixture("mazes/two-returns.json", "maze.json");
    let check = |diode: &str| {
        let files = ["pull-key", "pull-dicrumbler", diode].map(|name| format!("--gadgets '{examples}/{name}.toml'"));
        scratch.run(&format!("check {} maze.json", files.join(" ")))
    };
    check("pull-diode").exits(0).says("maze: no, pull: no");
    check("broken/pull-diode-broken").exits(1).says("pull-diode-broken.toml allows a>b a>a b>a");
}

#[test]
fn mazes_refuse_a_game_whose_corridors_are_no_wires() {
    let scratch = with_fork();
    scratch.write("rules/push-1.toml", &scratch.read("rules/push-1.toml").replace("\"@ . ->", "\"east south: @ . ->"));
    scratch.run("verify --gadgets gadgets").exits(2).says("corridors to be wires");
}

#[test]
fn mazes_refuse_a_game_whose_moves_cross_walls() {
    let scratch = with_fork();
    scratch.write(
        "rules/push-1.toml",
        &scratch.read("rules/push-1.toml").replace("moves = [", "moves = ['@ # . -> . # @', "),
    );
    scratch.run("verify --gadgets gadgets").exits(2).says("a move can cross one");
}

#[test]
fn a_second_agent_does_not_pass_for_the_first() {
    let scratch = with_fork();
    scratch
        .write("rules/push-1.toml", &scratch.read("rules/push-1.toml").replace("moves = [", "moves = ['E . -> . @', "));
    let apart = "ports = 'ab'\nclaim = 'dicrumbler'\nboard = \"######\\na.#E.b\\n######\"";
    scratch.write("apart.toml", &format!("game = 'rules/push-1.toml'\nkind = 'traversal'\n{apart}"));
    scratch.run("gadgets check apart.toml").exits(1).says("leaks");
}

#[test]
fn mazes_do_not_agree_while_a_gadget_breaks_its_claim() {
    let leak = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gadgets/broken/pushpush-nand-leak.toml");
    let verify = format!("verify --gadgets '{leak}' --seed 1 --cases 4 --size 1");
    Scratch::new().run(&verify).exits(1).says("claim nand fails").says("pushpush-nand-leak.toml leaks at b");
    let summary = Scratch::new().run(&format!("{verify} --format json")).exits(1).summary();
    assert!(summary["mismatches"][0]["reason"].as_str().unwrap().contains("claim nand fails"), "{summary}");
}

#[test]
fn a_gadget_that_no_maze_holds_is_checked_too() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    let scratch = Scratch::new();
    let jammed = "kind = 'slide'\nports = { a = [0, 0], b = [0, 2] }\nclaim = ['10', '01']\nboard = '<>#'";
    scratch.write("jammed.toml", &format!("game = '{examples}/rules/rush-hour.toml'\n{jammed}"));
    let verify = format!("verify --gadgets '{examples}/gadgets/push-1-fork.toml' jammed.toml --seed 1 --cases 2");
    scratch.run(&verify).exits(1).says("jammed.toml never reaches 01");
}

#[test]
fn a_search_for_what_an_undecided_gadget_does_is_inconclusive() {
    let fork = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gadgets/push-1-fork.toml");
    Scratch::new().run(&format!("gadgets find --from '{fork}' --time 0")).exits(3).says("itself is undecided");
}

#[test]
fn mazes_keep_a_goal_that_speaks_of_all_pieces() {
    let scratch = with_sokoban();
    for (name, goal, board) in [("dead", "s", "#a###|#-*-#|##-##|##b##"), ("due", "o", "#a###|#-$.#|##-##|##b##")] {
        let claim = format!("['s a>b o', 'o a>b o', 'o b>a o', 'goal: {goal}']");
        let head = "game = 'sokoban.toml'\nkind = 'traversal'\nports = 'ab'";
        scratch.write(&format!("{name}.toml"), &format!("{head}\nclaim = {claim}\nboard = '{board}'"));
    }
    let inferred = scratch.run("gadgets infer dead.toml --format json").exits(0).json();
    assert_eq!((&inferred["goal"], inferred["name"].is_null()), (&serde_json::json!(["s0", "s1"]), true));
    for (gadget, wires, answer) in [
        ("dead", r#"["start", "0.a"], ["0.b", "goal"]"#, "no"),
        ("dead", r#"["start", "goal"]"#, "yes"),
        ("due", r#"["start", "0.a"], ["0.b", "goal"]"#, "yes"),
        ("due", r#"["start", "goal"]"#, "no"),
    ] {
        scratch.write("maze.json", &format!(r#"{{"gadgets": ["{gadget}"], "wires": [{wires}]}}"#));
        scratch.run(&format!("check --gadgets {gadget}.toml maze.json")).exits(0).says(&format!("sokoban: {answer}"));
    }
    scratch.run("verify --gadgets . --seed 1 --cases 60").exits(0);
}
