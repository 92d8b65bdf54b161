//! Agreement means something only if the two sides share nothing. These tests read the source for that.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each layer with the layers that it may use. All may use `core`.
const LAYERS: [(&str, &[&str]); 13] = [
    ("core", &[]),
    ("search", &[]),
    ("layout", &[]),
    ("games", &["search"]),
    ("logic", &["layout"]),
    ("graphs", &["layout"]),
    ("gadgets", &["search", "layout", "games", "logic", "graphs"]),
    ("reductions", &["layout", "games", "logic", "graphs", "gadgets"]),
    ("harness", &["gadgets"]),
    ("registry", &["games", "logic", "graphs", "gadgets", "reductions", "harness"]),
    ("audit", &["games", "logic", "graphs", "reductions", "harness", "registry"]),
    ("report", &["layout", "harness"]),
    ("cli", &["gadgets", "harness", "registry", "audit", "report"]),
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
fn no_game_uses_another() {
    for (path, text) in layer("games") {
        for used in names_after(&text, "crate::games::") {
            assert!(path.iter().any(|part| part == used), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn each_sat_engine_stays_on_its_own_side() {
    for (engine, home) in [("varisat::", "logic"), ("varisat_checker::", "logic"), ("batsat::", "games")] {
        for (name, _) in LAYERS {
            assert_eq!(layer(name).iter().any(|(_, text)| text.contains(engine)), name == home, "{engine} in {name}");
        }
    }
}

/// The words of a text: what may be a name.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// For each file or subfolder of `folder`, the others that it takes names from. A name that `mod.rs` only passes on
/// counts for the file that defines it.
fn imports_within(folder: &Path) -> BTreeSet<(String, String)> {
    let files = code(folder);
    let member =
        |path: &Path| path.strip_prefix(folder).unwrap().iter().next().unwrap().to_str().unwrap().replace(".rs", "");
    let members: BTreeSet<String> = files.iter().map(|(path, _)| member(path)).collect();
    let root = files.iter().find(|(path, _)| member(path) == "mod").map_or("", |(_, text)| text);
    let (declarations, body): (Vec<&str>, Vec<&str>) =
        root.split_inclusive(';').partition(|it| words(it).take(4).any(|word| word == "use" || word == "mod"));
    let home = |name: &str| {
        let declaration = declarations
            .iter()
            .find(|it| !it.contains("crate::") && !it.contains("super::") && words(it).any(|word| word == name));
        declaration.and_then(|it| words(it).find(|word| *word != "mod" && members.contains(*word))).unwrap_or("mod").to_owned()
    };
    let mut imports = BTreeSet::new();
    // What `mod.rs` declares or defines is all that a sibling can name.
    let is_named = |name: &str| {
        ["struct", "enum", "trait", "type", "const", "fn"].iter().any(|kind| root.contains(&format!("{kind} {name}")))
    };
    for (path, text) in files.iter().filter(|(path, _)| member(path) != "mod") {
        let depth = path.strip_prefix(folder).unwrap().iter().count() - usize::from(path.ends_with("mod.rs"));
        for rest in text.split(&"super::".repeat(depth)).skip(1).filter(|rest| !rest.starts_with("super::")) {
            let path_end = if rest.starts_with('{') { rest.find(';') } else { rest.find([':', ';', '(', ' ']) };
            let used = words(&rest[..path_end.unwrap_or(0)]).map(|name| (name, home(name)));
            imports.extend(
                used.filter(|(name, home)| home != "mod" || is_named(name)).map(|(_, home)| (member(path), home)),
            );
        }
    }
    let is_path = |name: &str| body.iter().any(|it| it.contains(&format!("{name}::")));
    let used = body.iter().flat_map(|it| words(it)).filter(|name| !members.contains(*name) || is_path(name));
    imports.extend(used.map(|name| ("mod".to_owned(), home(name))));
    imports.retain(|(from, to)| from != to);
    imports
}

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
