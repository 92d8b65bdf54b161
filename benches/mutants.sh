#!/usr/bin/env bash
# Runs cargo-mutants in a copy of the crate that has only the engine and the papers' games that are named.
# It builds in seconds.
# Usage: mutants.sh FILES TESTS [FLAGS OF CARGO-MUTANTS], with a glob within src/ and filters for the unit tests.
set -euo pipefail
cd "$(dirname "$0")/.."
files=$1 copy=$PWD/target/mutants
read -ra tests <<<"$2"
shift 2
folders=(core sat search layout problems rules_files harness testing)

rm -rf "$copy/src"
mkdir -p "$copy/src"
cp -r Cargo.lock examples fixtures snapshots "$copy"
sed -e '/^members/d' -e '/^\[\[/,/^$/d' -e '/^\[package\]/a autoexamples = false' Cargo.toml >"$copy/Cargo.toml"
printf '\n[profile.dev.package.reductio]\nopt-level = 0\n' >>"$copy/Cargo.toml"
{
    echo '#![allow(warnings)]'
    printf 'mod %s;\n' "${folders[@]}"
    echo 'use crate::{core::*, problems::geography::Geography, sat::*};'
    echo 'harness::property::arbitrary!(Cnf, Qbf, Geography);'
    echo 'mod papers { mod settings;'
    for game in src/papers/*/game; do
        paper=$(basename "$(dirname "$game")")
        if [[ "$files ${tests[*]}" == *$paper* ]]; then
            echo "mod $paper { mod game; use game::*; }"
            folders+=("${game#src/}")
        fi
    done
    echo '}'
} >"$copy/src/lib.rs"
(cd src && cp -r --parents "${folders[@]}" papers/settings.rs "$copy/src")

cd "$copy"
# These tests need folders that the copy lacks.
truncate --size 0 src/problems/tests.rs src/harness/cases/{tests.rs,make/tests/mod.rs}
# Unoptimised frames are large.
RUST_MIN_STACK=100000000 cargo mutants --in-place --file "src/$files" --cargo-arg=--lib "$@" -- -- "${tests[@]}"
