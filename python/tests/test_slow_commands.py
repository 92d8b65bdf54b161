"""The manual's commands that take too long for each change, in a fresh clone of the last commit.

They need cargo-fuzz, cargo-mutants and a nightly toolchain.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from commands import ROOT, bash, documented

pytestmark = pytest.mark.slow

OUTSIDE_PROGRAMS = r"python.*|pip.*|reductio|cadical|clasp|depqbf|z3|dot|pdflatex|chromium"
# These installs test what is packed, and not how fast it runs.
UNOPTIMISED = {"CARGO_PROFILE_RELEASE_OPT_LEVEL": "0"}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone") / "reductio"
    bash('git clone -q "$ROOT" "$FOLDER"', {"ROOT": str(ROOT), "FOLDER": str(folder)})
    return folder


@pytest.fixture
def rust_alone():
    """A path without Python and without any outside solver."""
    folder = Path("programs").resolve()
    folder.mkdir()
    programs = {it.name: it for place in reversed(os.get_exec_path()) for it in Path(place).glob("*")}
    for name, program in programs.items():
        if not re.fullmatch(OUTSIDE_PROGRAMS, name):
            (folder / name).symlink_to(program)
    return {"PATH": str(folder)}


def check_a_kit_and_a_proof(program):
    """In a folder that holds only the author's files."""
    for file in ("kits/akari.toml", "rules/akari.py", "proofs/sat_vertex_cover.py"):
        Path("author", file).parent.mkdir(parents=True)
        shutil.copy(ROOT / "examples" / file, Path("author", file))
    variables = {"REDUCTIO": str(Path(program).resolve())}
    assert "holds" in bash('"$REDUCTIO" gadgets check kits/akari.toml', variables, Path("author"))
    assert "agrees" in bash('"$REDUCTIO" verify proofs/sat_vertex_cover.py --cases 40', variables, Path("author"))


def test_the_readme_verifies_with_rust_alone(clone, rust_alone):
    assert "agree" in bash(documented("README.md", "cargo run"), rust_alone, clone)


def test_the_readme_tests_with_rust_alone(clone, rust_alone):
    assert "test result: ok" in bash(documented("README.md", "cargo test"), rust_alone, clone)


def test_the_crate_installs_from_its_folder(clone):
    bash(documented("README.md", "cargo install"), {"CARGO_INSTALL_ROOT": os.getcwd()}, clone)
    check_a_kit_and_a_proof("bin/reductio")


def test_the_wheel_installs_from_its_folder(clone):
    bash('"$PYTHON" -m venv venv', {"PYTHON": sys.executable})
    bash(f'source "$HERE/venv/bin/activate"; {documented("README.md", "pip install .")}', {"HERE": os.getcwd()}, clone)
    check_a_kit_and_a_proof("venv/bin/reductio")


def test_the_crate_installs_from_git(clone):
    origin = {"REDUCTIO_GIT": clone.as_uri(), "REDUCTIO_REV": bash("git rev-parse HEAD", {}, clone).strip()}
    folders = {"CARGO_INSTALL_ROOT": os.getcwd(), "CARGO_TARGET_DIR": str(clone / "target/installed")}
    bash(documented("docs/ci.md", "cargo install"), origin | folders | UNOPTIMISED)
    check_a_kit_and_a_proof("bin/reductio")


def test_the_crate_installs_from_its_package(clone):
    bash("cargo package --locked --no-verify", {}, clone)
    [package] = clone.glob("target/package/*.crate")
    shutil.unpack_archive(package, format="gztar")
    folders = {"CARGO_INSTALL_ROOT": os.getcwd(), "CARGO_TARGET_DIR": str(clone / "target/installed")}
    bash(documented("README.md", "cargo install"), folders | UNOPTIMISED, Path(package.stem))
    check_a_kit_and_a_proof("bin/reductio")


@pytest.mark.parametrize(
    ("page", "start", "printed"),
    [
        ("docs/tutorial.md", "cargo run --example", "agrees on every case"),
        ("docs/layout.md", "cargo test", "test result: ok"),
        ("docs/architecture.md", "cargo test", "test result: ok"),
        ("docs/benchmarks.md", "cargo bench", "| uf20-01 |"),
        ("docs/testing.md", "benches/mutants.sh", "caught"),
        ("CONTRIBUTING.md", "PREMISE=", "not refuted"),
        ("CONTRIBUTING.md", "cargo run --release -- audit", "supported"),
    ],
)
def test_a_command_prints_its_result(clone, page, start, printed):
    public = str(ROOT.parent / "shared/cases/public")
    assert printed in bash(documented(page, start).replace("DIR", '"$PUBLIC"'), {"PUBLIC": public}, clone)


def test_each_fuzz_target_runs_on_its_seeds(clone):
    bash(f"cargo build --release; {documented('docs/testing.md', 'sh fuzz')}", {}, clone)
    for target in clone.glob("fuzz/fuzz_targets/*.rs"):
        assert any((clone / "fuzz/corpus" / target.stem).iterdir())
        command = documented("docs/testing.md", "cargo +nightly fuzz").replace("TARGET", target.stem)
        bash(re.sub(r"-max_total_time=\d+", "-max_total_time=2", command), {}, clone)


@pytest.mark.parametrize("paper", ["iq", "ostle", "tsume"])
def test_the_papers_gadgets_can_be_mutated(clone, paper):
    bash("cargo build --release", {}, clone)
    commands = re.findall(r"`(?:reductio )?(gadgets mutate [^`]+)`", (ROOT / f"docs/papers/{paper}.md").read_text())
    assert commands
    for command in commands:
        shorter = re.sub(r" --(sample|boards) \d+", "", command) + " --sample 10 --boards 2"
        assert "by contract" in bash(f'"$REDUCTIO" {shorter}', {"REDUCTIO": str(clone / "target/release/reductio")})
