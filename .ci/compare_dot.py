"""Compares how the `reductio` on the PATH and Graphviz read seeded DOT files, and the DOT that reductio writes.

Usage: compare_dot.py [COUNT]
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

NAMES = [
    *["a", "b", "A", "_c1", "é", "ü\u00a0x", "nodes", "0", "1", "01", "-.5", "2.", "-3.25"],
    *['"a"', '"1"', '"node"', '""', '"é"', '"x -> y"', '"#//"', '"/*"', '"a\\\nb"', '"a" + "b"', '"a\nb"'],
    *[r'"a\b"', r'"a\\b"', r'"a\\"', r'"\"a"', r'"a\\\"b"', "<a>", "<<b>a</b>>", r"<a\>", r'<\"a>', '<a> + "b"'],
]
WIDE_NAMES = ["先手", "先手\u3000勝ち"]
# Graphviz cuts each of these in two.
RUN_TOGETHER = ["1a", "a.5", "1.2.3", "b-1"]
BLANKS = [" ", " ", "\n", "\t", " /* } é */ ", " // -> é\n", "\n# é\n"]
DESCRIBE = r"""
N { printf("%s\037%s\037%s\036", $.name, aget($, "start"), aget($, "defender")) }
E { printf("%s\037%s\036", $.tail.name, $.head.name) }
END_G { printf("%s\036", aget($G, "start")) }
"""


class Game(NamedTuple):
    vertices: list[str]
    edges: list[tuple[str, str]]
    starts: set[str]
    defenders: set[str]


class Author:
    """Writes one random file that Graphviz accepts and that has exactly one start."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.encoding = self.pick("utf-8", "utf-8", "latin-1")
        self.is_strict = self.random.random() < 0.2
        self.names = self.random.sample(NAMES + (WIDE_NAMES if self.encoding == "utf-8" else []), 8)

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def keyword(self, word: str) -> str:
        return self.pick(word, word.upper(), word.title())

    def vertices(self) -> str:
        count = self.random.choice([1, 1, 1, 2, 3])
        return ", ".join(self.pick(*self.names) + self.pick("", "", "", ":n", ':"p":sw') for _ in range(count))

    def subgraph(self, depth: int) -> str:
        name = self.pick("", "g", "g", '"g"', "h")
        heading = f"{self.keyword('subgraph')} {name}" if name else self.pick("", "subgraph")
        return f"{heading} {{ {self.statements(depth + 1)} }}"

    def statement(self, depth: int) -> str:
        role = f"[defender={self.pick('true', 'true', 'false', '<true>')}]"
        match self.random.randrange(10):
            case 0 | 1:
                return f"{self.vertices()} {self.pick('', role, '[width=.5; label=<<i>x</i>>]' + role)}"
            case 2:
                return f"{self.keyword('node')} {role}"
            case 3:
                return self.pick(f"{self.keyword('edge')} [key=k]", "rankdir=LR", *RUN_TOGETHER)
            case 4 | 5 if depth < 3:
                return self.subgraph(depth)
            case 6 if depth > 0:
                return self.pick("start=a", f"{self.keyword('graph')} [start=b]", "charset=latin1")
        ends = [
            self.subgraph(depth) if depth < 2 and self.random.random() < 0.3 else self.vertices()
            for _ in range(self.random.randint(2, 3))
        ]
        # Graphviz lets a keyed edge in a subgraph double an edge of a strict graph, against its own definition.
        keys = [] if self.is_strict and depth > 0 else ["[key=k]", '[key="k"]', "[key=k, key=j]", "[Key=k]"]
        return " -> ".join(ends) + " " + self.pick("", "[labelangle=-.5]", *keys)

    def statements(self, depth: int) -> str:
        count = self.random.randint(0, 3) if depth else self.random.randint(3, 8)
        return "".join(self.statement(depth) + self.pick(" ", ";") + self.pick(*BLANKS) for _ in range(count))

    def file(self) -> bytes:
        strict = self.keyword("strict") if self.is_strict else ""
        start = self.pick("s [start=true]", "s; start=s", "s [start=true]; layout=neato; start=1", "s; graph [start=s]")
        charset = f"charset={self.pick('latin1', 'L1', '<ISO-8859-1>')}" if self.encoding == "latin-1" else ""
        heading = f"{strict} {self.keyword('digraph')} {self.pick('', 'g', '<G>')}"
        return f"{heading} {{ {self.statements(0)} {start}; {charset} }}\n".encode(self.encoding)


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, capture_output=True, check=True).stdout


def by_graphviz(path: Path, encoding: str) -> Game:
    *records, named_start, _ = run("gvpr", "-q", DESCRIBE, path).decode(encoding).split("\036")
    rows = [record.split("\037") for record in records]
    vertices = [row for row in rows if len(row) == 3]
    return Game(
        sorted(name for name, _, _ in vertices),
        sorted((row[0], row[1]) for row in rows if len(row) == 2),
        {name for name, start, _ in vertices if start == "true"} or {named_start},
        {name for name, _, defender in vertices if defender == "true"},
    )


def by_reductio(path: Path) -> Game:
    """Takes the graph from the line format, so that the DOT writer cannot undo a fault of the reader."""
    seen = path.with_suffix(".ham")
    spy = ["--source-solver", f"cat > '{seen}'; exit 10", "--target-solver", "cat >/dev/null; exit 10"]
    run("reductio", "check", "--from", "hamilton", "--to", "hamilton", "--exec", "cat", *spy, "--jobs", "1", path)
    text = seen.read_text(encoding="utf-8")
    as_json = re.sub(r"\\u\{(\w+)\}", lambda escape: f"\\u{escape[1]:0>4}", text)
    names = [json.loads(name) for name in re.findall(r"^# \d+ is (.*)$", as_json, re.MULTILINE)]

    def lines(keyword: str) -> list[list[str]]:
        return [[names[int(word)] for word in rest.split()] for rest in re.findall(rf"\n{keyword} (.*)", text)]

    return Game(
        sorted(names),
        sorted((tail, head) for tail, head in lines("edge")),
        {name for (name,) in lines("start")},
        {name for (name,) in lines("defender")},
    )


def fault(seed: int, folder: Path) -> str | None:
    author = Author(seed)
    original, written = folder / f"{seed}.dot", folder / f"{seed}-written.dot"
    original.write_bytes(author.file())
    heading = f"FAILED seed {seed}:\n{original.read_text(author.encoding)}"
    try:
        run("reductio", "show", "hamilton", original, "-o", written)
        wanted = by_graphviz(original, author.encoding)
        readings = {
            "reductio read": by_reductio(original),
            "Graphviz read the written file as": by_graphviz(written, "utf-8"),
            "reductio read the written file as": by_reductio(written),
        }
    except subprocess.CalledProcessError as error:
        return f"{heading}{error.cmd[0]}: {(error.stderr + error.stdout).decode(errors='replace')}"
    wrong = [f"{who} {found}" for who, found in readings.items() if found != wanted]
    return "\n".join([f"{heading}Graphviz read {wanted}", *wrong]) if wrong else None


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        faults = [found for found in pool.map(lambda seed: fault(seed, Path(folder)), range(count)) if found]
    print(*faults[:3], f"DOT beside Graphviz: {count - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
