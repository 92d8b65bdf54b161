//! Agreement means something only if the two sides share nothing. Privacy keeps a solver's parts from its checker.
//! These tests read the imports for what privacy cannot say.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each layer with the layers that it may use. All may use `core`.
const LAYERS: [(&str, &[&str]); 12] = [
    ("core", &[]),
    ("search", &[]),
    ("layout", &[]),
    ("sat", &[]),
    ("problems", &["search", "layout", "sat"]),
    ("rules_files", &["search", "problems"]),
    ("harness", &[]),
    ("python", &["search", "sat", "problems", "harness"]),
    ("gadgets", &["search", "layout", "sat", "problems", "rules_files", "harness", "python"]),
    ("report", &["layout", "harness", "gadgets"]),
    ("papers", &["search", "layout", "sat", "problems", "harness", "gadgets", "registry"]),
    ("cli", &["sat", "problems", "harness", "gadgets", "registry", "report"]),
];

/// The code of a folder, file by file, without comments and tests.
fn code(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            files.extend(code(&path));
        } else if path.extension().is_some_and(|end| end == "rs") {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            files
                .push((path, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")));
        }
    }
    files
}

fn layer(name: &str) -> Vec<(PathBuf, String)> {
    code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

/// What follows each `prefix`. A group in braces gives the empty name, which no layer has.
fn names_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (name, allowed) in LAYERS {
        for (path, text) in layer(name) {
            for used in names_after(&text, "crate::") {
                assert!(
                    [name, "core", "testing"].contains(&used) || allowed.contains(&used),
                    "{} uses crate::{used}",
                    path.display()
                );
            }
            for other in LAYERS.iter().map(|(other, _)| other).filter(|other| **other != name) {
                assert!(
                    !text.contains(&format!("super::super::{other}::")),
                    "{} reaches {other} by a relative path",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn a_game_knows_nothing_of_a_reduction_or_of_another_paper() {
    for (path, text) in layer("papers") {
        let parts: Vec<_> = path.iter().rev().take_while(|part| *part != "papers").collect();
        let [.., folder, paper] = parts[..] else { continue };
        for used in names_after(&text, "crate::papers::") {
            assert!(
                used == paper || ["auditor", "files", "known_wrong", "settings"].contains(&used),
                "{} uses {used}",
                path.display()
            );
        }
        if folder == "game" {
            let own = format!("crate::papers::{}::", paper.display());
            assert!(names_after(&text, &own).all(|used| used == "game"), "{}", path.display());
            let layers = ["core", "search", "papers", "testing"];
            assert!(names_after(&text, "crate::").all(|used| layers.contains(&used)), "{}", path.display());
        }
    }
}

#[test]
fn each_sat_engine_stays_on_its_own_side() {
    for (engine, home) in [("varisat::", "sat"), ("varisat_checker::", "sat"), ("batsat::", "papers")] {
        for (name, _) in LAYERS {
            assert_eq!(layer(name).iter().any(|(_, text)| text.contains(engine)), name == home, "{engine} in {name}");
        }
    }
}

/// The names in a piece of code.
fn names(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !["", "pub", "crate", "super", "self", "use", "mod", "cfg", "test"].contains(word))
}

/// The pairs of files or subfolders in `folder` of which the first takes a name from the second.
fn imports_within(folder: &Path) -> BTreeSet<(String, String)> {
    let inside = |path: &Path| path.strip_prefix(folder).unwrap().with_extension("");
    let member = |path: &Path| inside(path).iter().next().unwrap().to_str().unwrap().to_owned();
    let (root, others): (Vec<_>, Vec<_>) = code(folder).into_iter().partition(|(path, _)| member(path) == "mod");
    let (root, members) = (&root[0].1, others.iter().map(|(path, _)| member(path)).collect::<BTreeSet<_>>());
    let is_declaration = |item: &&str| item.split_whitespace().take(3).any(|word| word == "use" || word == "mod");
    let (declarations, body): (Vec<_>, Vec<_>) = root.split_inclusive(';').partition(is_declaration);
    // A name that `mod.rs` only passes on belongs to the file that defines it.
    let home = |name: &str| {
        let mut local = declarations.iter().filter(|it| !it.contains("crate::") && !it.contains("super::"));
        let passed_on = local.find(|it| names(it).any(|word| word == name));
        let is_defined =
            ["struct", "enum", "trait", "type", "const", "fn"].iter().any(|it| root.contains(&format!("{it} {name}")));
        passed_on.and_then(|it| names(it).find(|word| members.contains(*word))).or(is_defined.then_some("mod"))
    };
    let is_variable = |name: &&str| members.contains(*name) && !body.iter().any(|it| it.contains(&format!("{name}::")));
    let of_root = body.iter().flat_map(|item| names(item)).filter(|name| !is_variable(name));
    let mut imports: Vec<_> = of_root.map(|name| ("mod".to_owned(), name)).collect();
    for (path, text) in &others {
        let way_up = "super::".repeat(inside(path).iter().count() - usize::from(path.ends_with("mod.rs")));
        for rest in text.split(&way_up).skip(1) {
            let end = if rest.starts_with('{') { rest.find(';') } else { rest.find([':', ';', '(', ' ']) };
            imports.extend(names(&rest[..end.unwrap_or(0)]).map(|name| (member(path), name)));
        }
    }
    imports
        .into_iter()
        .filter_map(|(from, name)| Some((from, home(name)?.to_owned())))
        .filter(|(from, to)| from != to)
        .collect()
}

/// A solver imports its certificate, so this also keeps a checker from the solver's entry points.
#[test]
fn no_folder_has_a_circle_of_imports() {
    let mut circles = Vec::new();
    let sources = LAYERS.iter().flat_map(|(name, _)| layer(name));
    for folder in sources.map(|(path, _)| path.parent().unwrap().to_owned()).collect::<BTreeSet<_>>() {
        let mut imports = imports_within(&folder);
        // What imports nothing, or is imported by nothing, is in no circle.
        for _ in 0..imports.len() {
            let left = imports.clone();
            imports.retain(|(from, to)| left.iter().any(|it| it.0 == *to) && left.iter().any(|it| it.1 == *from));
        }
        circles.extend((!imports.is_empty()).then(|| format!("{}: {imports:?}", folder.display())));
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}
