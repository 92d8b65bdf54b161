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


def exit_code(shown):
    """What a command exits with when it prints this."""
    if shown.startswith("error"):
        return 2
    if shown.startswith("found no"):
        return 3
    return int(any(word in shown for word in ("mismatch", "fails", ", but ")))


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
            printed = done.stdout + done.stderr
            assert done.returncode == exit_code("\n".join(shown)), command + printed
            assert [line for line in shown if line not in printed] == [], command + printed


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_command_stands_where_it_is_run(page):
    assert re.findall(r"^(?:    (?:\$ |.*\| )?reductio |```(?:sh|bash)\b).*", page.read_text(), re.MULTILINE) == []


def test_the_readmes_picture_is_todays(run):
    assert run(f"reductio gadgets show {ROOT}/examples/kits/akari.toml --bare -o kit.svg")[0] == 0
    assert Path("kit.svg").read_text() == (ROOT / "docs/akari-kit.svg").read_text()


def test_the_readme_shows_the_example_whole():
    assert (ROOT / "examples/cover_to_dominating.py").read_text() in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w-]", "", it.lower().replace(" ", "-")) for it in headings], anchor
