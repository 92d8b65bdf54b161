"""An author's functions get back the values that she made."""

from pathlib import Path

import pytest

KINDS = """
import collections, dataclasses, enum, fractions
import numpy

@dataclasses.dataclass(frozen=True)
class Cell:
    row: int
    walls: frozenset

class Colour(enum.Enum):
    RED = 1

Point = collections.namedtuple("Point", "x y")
"""

VALUES = [
    "(1, (2, 3), [4])",
    "{(0, 1), (1, 2)}",
    "frozenset({frozenset({1})})",
    "{(0, 1): 'wall', 2: None, '$set': 3}",
    "Cell(1, frozenset({(2, 3)}))",
    "Colour.RED",
    "Point(1, 2)",
    "numpy.int64(3)",
    "numpy.bool_(True)",
    "fractions.Fraction(1, 3)",
    "float('inf')",
    "2 ** 80",
    "collections.Counter('aab')",
]


def countdown(value):
    """A puzzle that carries the value from move to move. Its goal is reached only if the value is still the same."""
    return f"""{KINDS}
import itertools
VALUE = {value}

def solved(f):
    values = itertools.product([False, True], repeat=f["variables"])
    return any(all(any(value[abs(it) - 1] == (it > 0) for it in clause) for clause in f["clauses"]) for value in values)

class Countdown:
    def moves(self, position):
        left, is_open, value = position
        return [(left - 1, is_open, value)] if left else []

    def goal(self, position):
        left, is_open, value = position
        return left == 0 and is_open and type(position) is tuple and repr(value) == repr(VALUE) and value == VALUE

SOURCE, TARGET = "sat", Countdown()

def reduce(f):
    return 2, solved(f), VALUE
"""


@pytest.mark.parametrize("value", VALUES)
def test_a_value_comes_back_as_it_was_made(verify, value):
    code, summary = verify(countdown(value), "--cases 10 --size 3")
    assert (code, summary["yes"] > 0, summary["unchecked"]) == (0, True, 0), summary


@pytest.mark.parametrize("value", VALUES)
def test_a_saved_case_restores_its_value(verify, run, value):
    source = f"""{KINDS}
VALUE = {value}

class Source:
    def generate(self, random, size):
        return VALUE, random.randrange(4)

    def solve(self, instance):
        return type(instance[0]) is type(VALUE) and bool(instance[0] == VALUE) and instance[1] > 1

SOURCE, TARGET = Source(), "sat"

def reduce(instance):
    return {{"variables": 0, "clauses": [[]]}}
"""
    code, summary = verify(source, "--cases 10")
    assert code == 1
    code, printed = run(summary["mismatches"][0]["replay"])
    assert (code, "yes (unchecked), but sat: no" in printed) == (1, True), printed


def solve(run, methods, instance="0"):
    Path("proof.py").write_text(f'class Game:\n{methods}\nSOURCE, TARGET = "sat", Game()\ndef reduce(f): return 0')
    Path("start.json").write_text(instance)
    return run("reductio solve proof.py start.json")[1].split()[0]


def test_equal_values_are_one_position(run):
    # Were they two, the play would never come back to a position.
    growing = """
    def goal(self, p): return False
    def moves(self, p): return [[1.0, {2, 3}], (1, {3, 2}), (True, frozenset({2, 3}))]
"""
    assert solve(run, growing) == "no"


def test_equal_values_are_one_name(run):
    assert solve(run, "    def encode(self, p): return [[((1, 2), True)], [([1.0, 2], False)]]") == "no"
    assert solve(run, "    def encode(self, p): return [[(1, True)], [('1', False)]]") == "yes"


def test_changing_an_argument_changes_no_stored_position(run):
    changing = """
    def goal(self, p):
        return p.pop() == 3
    def moves(self, p):
        for step in (1, 2):
            p[0] += step
            if p[0] < 4:
                yield p
            p[0] -= step
"""
    assert solve(run, changing, "[0]") == "yes"
    assert solve(run, changing.replace("(1, 2)", "(2,)"), "[0]") == "no"


def test_an_edge_equals_both_the_tuple_and_the_list(verify):
    complement = """
SOURCE, TARGET, SIZE = "independent-set", "independent-set", 5
def reduce(graph):
    pairs = [(u, v) for u in range(graph["vertices"]) for v in range(graph["vertices"])]
    edges = [(u, v) for u, v in pairs if (u, v) in graph["edges"] and [u, v] in graph["edges"]]
    return graph | {"edges": [edge for edge in edges if edge in set(graph["edges"])]}
"""
    assert verify(complement, "--cases 60")[0] == 0


def test_a_spawned_process_can_import_the_proof(verify):
    pooled = """
import multiprocessing
SOURCE, TARGET = "sat", "sat"
def backwards(clause):
    return clause[::-1]
def reduce(f):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return f | {"clauses": pool.map(backwards, f["clauses"])}
"""
    code, summary = verify(pooled, "--cases 2 --size 3 --jobs 1")
    assert (code, summary["failed"]) == (0, 0), summary


def test_a_stored_value_still_opens(run):
    folder = Path(__file__).parents[2] / "fixtures/stored/3/values"
    code, printed = run(f"reductio solve '{folder}/tagged.py' '{folder}/tagged.json'")
    assert (code, printed.split()[0]) == (0, "yes"), printed
