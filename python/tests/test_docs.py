"""The manual's examples. A block that starts with `# NAME` is a file; in a `console` block, `$` starts a command."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md")), ROOT / "examples/proofs/README.md"]


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()], ids=name)
def test_each_command_prints_what_is_shown(page):
    for folder in ("examples", "fixtures"):
        shutil.copytree(ROOT / folder, folder)
    for language, block in re.findall(r"^```(\S+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        if file := re.match(r"# (\S+\.\w+)\n", block):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(block)
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:] if language == "console" else []:
            command, *shown = example.splitlines()
            done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
            fails = any(word in line for line in shown for word in ("mismatch", "fails", ", but "))
            assert done.returncode == int(fails), command + done.stdout + done.stderr
            assert [line for line in shown if line not in done.stdout] == [], command + done.stdout


def test_the_readme_shows_the_example_whole():
    assert (ROOT / "examples/cover_to_dominating.py").read_text() in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w-]", "", it.lower().replace(" ", "-")) for it in headings], anchor
