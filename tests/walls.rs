//! Agreement means something only if the two sides share nothing. These tests read the source for that.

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
    ("audit", &["games", "logic", "graphs", "harness", "registry"]),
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
