"""Proof files on the command line: what goes wrong in them, and the campaign flags."""

import json
import re
from pathlib import Path

import pytest

HEAD = 'SOURCE, TARGET = "sat", "sat"\n'
DROP_LAST = HEAD + 'def reduce(f): return f | {"clauses": f["clauses"][:-1]}'


def game(methods):
    return f'class Game:\n    {methods}\nSOURCE, TARGET = "sat", Game()\ndef reduce(f): return 0'


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (HEAD, 2, "reduce"),
        (HEAD + "def reduce(f) return f", 2, "SyntaxError"),
        (HEAD + 'CLAIM = "same"\ndef reduce(f): return f', 2, "CLAIM must be"),
        ('SOURCE, TARGET, CLAIM = "sat", "geography", "parsimonious"\ndef reduce(f): return f', 2, "count"),
        (game("pass"), 2, "needs one of the methods"),
        (HEAD + 'def reduce(f): return {"variables": 1, "clause": []}', 3, "clause"),
        (HEAD + "def reduce(f): return 1 / 0", 3, "ZeroDivisionError"),
        (HEAD + "import os\ndef reduce(f): os._exit(7)", 3, "`reduce` crashed"),
        (HEAD + "def reduce(f):\n    while True: pass", 3, "`reduce` hung"),
        (game("def moves(self, p): return [object()]"), 3, "`moves` gave a value that cannot be kept"),
        (HEAD + 'claim = "opposite"\ndef reduce(f): return f', 2, "`claim` has no meaning; write CLAIM"),
        (HEAD + 'SHAPE = "planar"\ndef reduce(f): return f', 2, "`SHAPE` has no meaning; write SHAPES"),
        (HEAD + "def premise(f): return False\ndef reduce(f): return f", 2, "`premise` has no meaning outside"),
        (game("def moves(self, p): return []\n    def is_goal(self, p): return True"), 2, "write `goal`"),
        (game("def moves(self, p):\n        while True: yield p"), 3, "is it endless?"),
    ],
)
def test_a_fault_is_named_and_is_no_verdict(run, text, code, words):
    Path("proof.py").write_text(text)
    found, printed = run("reductio verify proof.py --seed 1 --cases 2 --size 2 --timeout 1")
    assert (found, "proof.py" in printed, words in printed) == (code, True, True), printed


@pytest.mark.parametrize(("floor", "answer"), [(".", "no"), (" ", "yes")])
def test_spaces_at_the_end_of_a_row_count_only_where_a_space_is_a_symbol(run, floor, answer):
    solve = "def solve(self, board): return len(board) > 2"
    Path("game.py").write_text(f"class Game:\n    wall, floor = '#', {floor!r}\n    {solve}\nGAME = Game()")
    Path("board.txt").write_text("## \n")
    assert run("reductio solve game.py board.txt")[1].split()[0] == answer
    Path("board.txt").write_text("; nothing but a comment\n")
    assert "the board is empty" in run("reductio solve game.py board.txt")[1]


def test_a_crash_costs_one_case_and_printing_does_no_harm(run):
    crash = "os.path.exists('crashed') or (open('crashed', 'w'), os._exit(1))"
    Path("proof.py").write_text(f"{HEAD}import os\ndef reduce(f):\n    print(f)\n    {crash}\n    return f")
    _, printed = run("reductio verify proof.py --seed 1 --cases 40 --size 4 --jobs 1 --format json")
    (summary,) = json.JSONDecoder().raw_decode(printed)[0]["reductions"]
    assert (summary["failed"], summary["yes"] + summary["no"]) == (1, 39)


def test_a_mismatch_is_saved_replayed_and_reported_in_every_form(run):
    Path("proof.py").write_text(DROP_LAST)
    code, printed = run("reductio verify proof.py --seed 1 --cases 20 --junit junit.xml --html page.html")
    assert code == 1
    assert run(re.search("replay: (.*)", printed)[1])[0] == 1
    assert "<failure" in Path("junit.xml").read_text()
    assert "sat: no, but sat: yes" in Path("page.html").read_text()
    assert run("reductio verify proof.py --seed 1 --cases 1")[0] == 1


def test_shards_merge_and_a_chain_blames_its_broken_stage(run):
    Path("copy.py").write_text(HEAD + "def reduce(f): return f")
    Path("drop.py").write_text(DROP_LAST)
    for shard in (1, 2):
        printed = run(f"reductio verify copy.py --seed 1 --cases 40 --shard {shard}/2 --format json")[1]
        Path(f"{shard}.json").write_text(printed)
    assert run("reductio merge 1.json 2.json") == run("reductio verify copy.py --seed 1 --cases 40")
    code, printed = run("reductio verify copy.py --then drop.py --then sat-iq --seed 1 --cases 10 --size 3")
    assert (code, "drop.py: sat: no, but sat: yes" in printed) == (1, True), printed


@pytest.mark.parametrize("problem", ["sat", "ham-path", "three-partition", "ncl", "maze"])
def test_a_new_file_runs_and_is_not_overwritten(run, problem):
    assert run(f"reductio new proof.py --from {problem}")[0] == 0
    assert run("reductio verify proof.py --seed 1 --cases 20")[0] == 0
    assert run(f"reductio new proof.py --from {problem}")[0] == 2


def test_a_spare_variable_is_equivalent_but_not_parsimonious(run):
    Path("spare.py").write_text(HEAD + 'def reduce(f): return f | {"variables": f["variables"] + 1}')
    assert run("reductio verify spare.py --seed 1 --cases 20")[0] == 0
    Path("spare.py").write_text(Path("spare.py").read_text() + '\nCLAIM = "parsimonious"')
    assert run("reductio verify spare.py --seed 1 --cases 20")[0] == 1


def test_another_program_can_serve_the_pipe(run):
    described = '{"ok":{"SOURCE":"sat","TARGET":"sat","reduce":true}}'
    script = f's/.*describe.*/{described}/; s/"ask":"reduce","instance"/"ok"/'
    Path("serve").write_text(f"#!/bin/sh\nexec sed -u '{script}'\n")
    Path("serve").chmod(0o755)
    assert run("reductio verify ./serve --seed 1 --cases 20")[0] == 0
