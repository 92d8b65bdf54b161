"""Compares the `reductio` on the PATH with outside solvers, recorded cases and a browser.

Usage: compare.py AUDIT.json [CHECK...], in the folder where `reductio audit --format json` wrote AUDIT.json.
"""
import csv
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT.parent / "shared" / "cases"
YES = {"SAT", "TRUE", "true", "yes", "mate"}
failures = []
passes = []


def expect(subject, found, wanted):
    (passes if found == wanted else failures).append(subject)
    if found != wanted:
        print(f"FAILED {subject}: found {found!r}, wanted {wanted!r}")


def reductio(*arguments, text=None):
    """The exit code and the JSON result."""
    run = subprocess.run(["reductio", *map(str, arguments), "--format", "json"], input=text, capture_output=True, text=True)
    return run.returncode, json.loads(run.stdout) if run.stdout else {"error": run.stderr}


def solve(problem, file, *flags, text=None):
    result = reductio("solve", problem, file, *flags, text=text)[1]
    return result.get("answer", result.get("error")), result.get("value")


def answer(word):
    return "yes" if word in YES else "no"


def number(word):
    return int(word) if word.isdigit() else None


def rows(table):
    lines = [line for line in (CASES / table).read_text().splitlines() if not line.startswith("#")]
    return [{"folder": (CASES / table).parent, **row} for row in csv.DictReader(lines, delimiter="\t")]


def each(table, check):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(check, rows(table)))


def counts(report):
    keys = ["cases", "yes", "no", "undecided", "skipped", "mismatched"]
    summaries = report["reductions"]
    return [({key: summary[key] for key in keys}, [found["instance"] for found in summary["mismatches"]]) for summary in summaries]


def formulas_and_graphs():
    def check(row):
        problem = {"cnf": "sat", "qdimacs": "qbf", "geo": "geography", "ham": "hamilton"}[row["file"].rsplit(".", 1)[1]]
        expect(row["file"], solve(problem, row["folder"] / row["file"])[0], answer(row["answer"]))

    for table in ["public/cnf/expected.tsv", "public/qdimacs/expected.tsv", "graphs/expected.tsv"]:
        each(table, check)
    for name in ["uf20-01", "uf50-01", "uuf50-01"]:
        code, report = reductio("check", "sat-iq", CASES / f"public/cnf/{name}.cnf", "--evidence", "solved")
        expect(f"sat-iq on {name}", (code, report["results"][0]["outcome"]), (0, "agree"))


def iq_and_ostle():
    def iq(row):
        turns = number(row["min_turns"])
        expect(row["board"], solve("iq", row["folder"] / row["board"]), ("no" if turns is None else "yes", turns))
        if row["formula"] != "-":
            result = reductio("check", "sat-iq", row["folder"] / row["formula"])[1]["results"][0]
            expect(row["formula"], (result["source"], result["outcome"]), (row["satisfiable"], "agree"))

    def ostle(row):
        expect(row["file"], solve("ostle", row["folder"] / row["file"], "--points", row["points"])[0], row["black_wins"])

    each("iq/expected.tsv", iq)
    each("ostle/expected.tsv", ostle)
    expect("the Ostle tiles as they are", reductio("gadgets", "check", "ostle", "--tiles", CASES / "ostle/tiles")[0], 0)


def board_of_map(path):
    """The SFEN of a map of tile names: the tiles, the guard pawns below them, and room for the promotion zones."""
    sheets = (CASES / "tsume/tiles.txt").read_text().split("\ntile ")[1:]
    tiles = {sheet.split()[0]: sheet.split()[1:21] for sheet in sheets}
    names = [line.split() for line in path.read_text().splitlines()]
    grid = ["".join(tiles[name][y] if name != "." else "." * 20 for name in row) for row in names for y in range(20)]
    grid.append(("P" * 5 + "." + "P" * 14) * len(names[0]))
    side = max(3 * len(grid) + 30, len(grid[0]) + 20)
    ranks = [str(side)] * side
    for y, rank in enumerate(grid):
        runs = ("." * 10 + rank).ljust(side, ".").replace(".", "1")
        ranks[side // 3 + 5 + y] = re.sub("1+", lambda run: str(len(run[0])), runs)
    return "/".join(ranks) + " b 2r2b4g4s4n4l18p 1\n"


def tsume():
    def tiled(row):
        stem = row["folder"] / "boards" / row["name"]
        if "sfen" in row["files"]:
            expect(f"{row['name']}.sfen", solve("tsume", stem.with_suffix(".sfen"))[0], answer(row["board_answer"]))
        else:
            expect(f"{row['name']}.map", solve("tsume", "-", text=board_of_map(stem.with_suffix(".map")))[0], answer(row["board_answer"]))
        if "ham" in row["files"]:
            expect(f"{row['name']}.ham", solve("hamilton", stem.with_suffix(".ham"))[0], answer(row["graph_answer"]))

    def public(row):
        file, plies = row["folder"] / row["file"], number(row["strict_plies"])
        if row["file"] == "microcosmos.sfen":
            expect("microcosmos is not called no mate", solve("tsume", file, "--timeout", 5)[0] in ["yes", "unknown"], True)
        elif plies is None:
            expect(row["file"], solve("tsume", file, "--timeout", 120)[0], answer(row["answer"]))
        else:
            expect(row["file"], solve("tsume", file, "--shortest", "--timeout", 120), ("yes", plies))

    each("tsume/expected.tsv", tiled)
    each("public/tsume/expected.tsv", public)


def geister_and_anpanman():
    def recorded(row):
        for column, problem, flags in [("belief", "geister", []), ("purple", "purple", []), ("literal", "purple", ["--literal"])]:
            found = solve(problem, row["folder"] / row["file"], "--plies", row["limit"], "--shortest", *flags)
            expect(f"{row['file']} {column}", found, ("no" if row[column] == "none" else "yes", number(row[column])))

    def published(row):
        board = "\n".join(row["board"][at : at + 6] for at in range(0, 36, 6))
        text = f"plies: 17\nhidden: b{row['blue']} r{row['red']}\n{board}\n"
        for problem in ["geister", "purple"]:
            expect(f"{row['board']} {problem}", solve(problem, "-", "--shortest", text=text), ("yes", int(row["shortest"])))

    def anpanman(row):
        wanted = ("yes" if row["value"].startswith("win") else "no", number(row["value"].split()[-1]))
        expect(row["board"], solve("anpanman", "-", text=f"{row['side']} {row['board']}\n"), wanted)

    each("geister/expected.tsv", recorded)
    each("geister/published-errata.tsv", published)
    each("geister/published-sample.tsv", published)
    each("anpanman/positions.tsv", anpanman)
    each("anpanman/figure6-game.tsv", anpanman)
    report = json.loads(Path(sys.argv[1]).read_text())
    found = {entry["id"]: entry["found"] for entry in report["claims"] if entry["paper"] == "anpanman"}
    for row in rows("anpanman/tables.tsv"):
        cell = f"table-1-{row['pieces']}" if row["table"] == "1" else f"table-{row['table']}-{row['row']}-{row['column']}"
        expect(cell, found[cell], row["recomputed"])


def own_games_and_gadgets():
    def board(row):
        found = solve(row["folder"] / f"rules/{row['rules']}.toml", "-", "--shortest", text=row["board"].replace("/", "\n"))
        expect(f"{row['rules']} {row['board']}", found, (row["answer"], number(row["moves"])))

    def gadget(row):
        (claim,) = reductio("gadgets", "check", row["folder"] / row["file"])[1]["claims"]
        words, wanted = (claim["detail"] or "holds").split(", after")[0].split(), row["result"].split()
        # A counterexample may differ, but may be no longer.
        is_sequence = wanted[0] in ("allows", "forbids") and words[0] in ("allows", "forbids")
        matches = len(words) <= len(wanted) if is_sequence else " ".join(words).startswith(row["result"])
        expect(f"{row['file']}: {words}", matches, True)

    each("own/boards.tsv", board)
    each("own/gadgets/expected.tsv", gadget)


def tikz():
    board = reductio("reduce", "hamilton-tsume", ROOT / "fixtures/hamilton/four-defender.ham")[1]["instance"]
    Path("large.sfen").write_text(board)
    Path("names.dot").write_text('digraph { start="a_1"; "a_1" -> "%{b}" -> "\\\\end$" -> "é" }')
    commands = [
        ["gadgets", "infer", ROOT / "examples/gadgets/push-1-fork.toml"],
        ["gadgets", "infer", ROOT / "examples/gadgets/rush-hour-and.toml"],
        ["gadgets", "infer", ROOT / "examples/networks/locking-from-toggles.toml"],
        ["gadgets", "show", "ostle", "turn"],
        ["gadgets", "show", "hamilton", "xor"],
        ["show", "tsume", ROOT / "fixtures/stored/1/instances/tsume.yes"],
        ["show", "tsume", "large.sfen"],
        ["show", "geography", "names.dot"],
    ]
    for command in commands:
        code = reductio(*command, "-o", "picture.tex")[0]
        document = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{picture}\end{document}"
        Path("paper.tex").write_text(document)
        tex = subprocess.run(["pdflatex", "-halt-on-error", "paper"], stdin=subprocess.DEVNULL, capture_output=True)
        expect(f"TikZ of {command}", (code, tex.returncode, b"Overfull \\hbox" in tex.stdout), (0, 0, False))


def outside_solvers():
    for reduction, solver, size in [("sat-iq", "cadical -q", 6), ("qbf-geography", "depqbf", 8)]:
        campaign = ["verify", reduction, "--seed", 1, "--cases", 400, "--size", size]
        code, report = reductio(*campaign, "--source-solver", solver)
        expect(f"{reduction} with {solver}", (code, counts(report)), (0, counts(reductio(*campaign)[1])))
    sat_solvers = [("sat", 'cadical -q "$REDUCTIO_FILE" </dev/null', 100), ("sat", "z3 -dimacs -in", 20), ("sat", "clasp", 20)]
    for problem, solver, size in [*sat_solvers, ("qbf", "depqbf", 40)]:
        copy = ["--from", problem, "--to", problem, "--exec", "cat", "--target-solver", solver]
        expect(f"{problem} beside {solver}", reductio("verify", *copy, "--seed", 1, "--cases", 300, "--size", size)[0], 0)


def examples_and_shards():
    script = shlex.join([sys.executable, "-S", str(ROOT / "examples/sat_to_geography.py")])
    campaign = ["verify", "--from", "sat", "--to", "geography", "--seed", "1", "--cases", "60", "--size", "5", "--exec"]
    expect("the Python example", reductio(*campaign, script)[0], 0)
    code, whole = reductio(*campaign, f"{script} --bug", "--out", "whole")
    expect("its planted bug", code, 1)
    command = shlex.join(["reductio", *campaign, f"{script} --bug", "--jobs", "1", "--format", "json"])
    subprocess.run(["parallel", "--will-cite", f"{command} --shard {{}}/3 > shard-{{}}.json", ":::", "1", "2", "3"], capture_output=True)
    expect("three shards by GNU parallel", counts(reductio("merge", "shard-1.json", "shard-2.json", "shard-3.json")[1]), counts(whole))


def known_wrong_variants():
    for variant in reductio("list")[1]["variants"]:
        expect(variant["name"], reductio("verify", variant["name"], "--seed", 1, "--fail-fast", "--shrink-time", 5)[0], 1)


def audit_witnesses():
    for claim in json.loads(Path(sys.argv[1]).read_text())["claims"]:
        if claim["replay"]:
            printed = subprocess.run(claim["replay"], shell=True, capture_output=True, text=True).stdout
            expect(f"the witness of {claim['paper']} {claim['id']}", claim["shows"] in printed, True)


def report_in_a_browser():
    reductio("verify", "sat-iq:paper-k", "--seed", 1, "--cases", 20, "--out", "page", "--html", "report.html")
    Path("driven.html").write_text(Path("report.html").read_text() + f"<script>{(ROOT / '.ci/drive_report.js').read_text()}</script>")
    quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
    flags = quiet.split() + (["--no-sandbox"] if os.geteuid() == 0 else []) + [f"--user-data-dir={Path('profile').resolve()}"]
    page = subprocess.run(["chromium", *flags, "--dump-dom", Path("driven.html").resolve().as_uri()], capture_output=True, text=True, timeout=120)
    expect("the report's viewer", page.stdout.partition("<title>")[2].partition("</title>")[0], "steps, steps back, zooms, pans")


RECORDED = [formulas_and_graphs, iq_and_ostle, tsume, geister_and_anpanman, own_games_and_gadgets]
OTHERS = [outside_solvers, examples_and_shards, known_wrong_variants, audit_witnesses, tikz, report_in_a_browser]
if not CASES.is_dir():
    print(f"skipped: the recorded cases, as there is no {CASES}")
for check in (RECORDED if CASES.is_dir() else []) + OTHERS:
    if check.__name__ in sys.argv[2:] or not sys.argv[2:]:
        started = time.monotonic()
        check()
        print(f"{check.__name__}: {time.monotonic() - started:.0f} s", flush=True)
print(f"{len(passes)} passed, {len(failures)} failed")
sys.exit(1 if failures else 0)
