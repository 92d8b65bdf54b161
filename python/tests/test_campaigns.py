"""What a campaign of a proof file covers, and what it says that it was worth."""

import json
from pathlib import Path

HEAD = 'SOURCE, TARGET = "sat", "sat"\n'
COPY = HEAD + "def reduce(f): return f"
DROP_LAST = HEAD + 'def reduce(f): return f | {"clauses": f["clauses"][:-1]}'
COMPLEMENT = """SOURCE, TARGET = "independent-set", "vertex-cover"
def reduce(graph):
    n = graph["vertices"]
    if n > 1000:
        print("large")
    if graph["k"] > n:
        return {"vertices": 2, "edges": [[0, 1]], "k": 0}
    return graph | {"k": n - graph["k"]}
"""


def without_times(summary):
    if isinstance(summary, dict):
        return {key: without_times(value) for key, value in summary.items() if "seconds" not in key}
    return [without_times(it) for it in summary] if isinstance(summary, list) else summary


def test_a_default_run_is_the_same_for_any_jobs_and_across_shards(verify, run):
    code, whole = verify(COMPLEMENT, "--jobs 1")
    assert (code, whole["cases"] > 10_000) == (0, True)
    for shard in (1, 2):
        Path(f"{shard}.json").write_text(run(f"reductio verify proof.py --seed 1 --shard {shard}/2 --format json")[1])
    (merged,) = json.loads(run("reductio merge 1.json 2.json --format json")[1])["reductions"]
    assert without_times(merged) == without_times(whole)


def test_the_report_says_what_was_walked_and_what_never_ran(verify):
    _, summary = verify(COMPLEMENT, "--cases 1000")
    assert "all graphs of up to 4 vertices" in summary["complete"]
    assert [line["line"] for line in summary["lines_not_run"]] == [5]
    assert summary["images"] < summary["distinct"]


def test_slips_that_no_case_notices_are_listed_by_line(verify):
    code, summary = verify(COMPLEMENT, "--cases 300 --mutate")
    survivors = {(it["line"], it["text"]) for it in summary["mutants"]["survivors"]}
    assert code == 0
    assert (5, "without `print('large')`") in survivors
    assert [text for line, text in survivors if line == 8] == []


def test_an_authors_generator_is_walked_from_its_lowest_choices(verify):
    rare = """
class Source:
    def generate(self, random, size):
        return [random.randrange(1000) for _ in range(3)]
    def solve(self, numbers):
        return sum(numbers) % 2 == 0
SOURCE, TARGET = Source(), "sat"
def reduce(numbers):
    return {"variables": 0, "clauses": [[]] * (sum(numbers) % 2 or numbers == [0, 1, 1])}
"""
    code, summary = verify(rare, "--cases 200 --fail-fast")
    assert (code, json.loads(summary["mismatches"][0]["instance"])) == (1, [0, 1, 1])


def test_a_fault_that_needs_variable_17_shrinks_to_one_clause(verify):
    late = HEAD + 'def reduce(f): return f | {"clauses": [c for c in f["clauses"] if 17 not in c]}'
    _, summary = verify(late, "--fail-fast")
    (mismatch,) = summary["mismatches"]
    assert (mismatch["shrinking"], mismatch["instance"].splitlines()[0]) == ("done", "p cnf 17 2")


def test_a_run_that_the_time_stops_after_a_few_cases_is_inconclusive(verify):
    slow = HEAD + "import time\ndef reduce(f):\n    time.sleep(0.3)\n    return f"
    assert verify(slow, "--time 2 --jobs 1")[0] == 3


def test_two_files_of_one_name_do_not_share_saved_cases(verify):
    assert verify(DROP_LAST, "--cases 20", "a/proof.py")[0] == 1
    assert verify(COPY, "--cases 20", "b/proof.py")[1]["saved"] == 0
    assert verify(COPY, "--cases 20", "a/proof.py")[1]["saved"] > 0


def test_cases_saved_under_the_bare_name_are_replayed(verify):
    assert verify(DROP_LAST, "--cases 20")[0] == 1
    Path("proof.py").unlink()
    assert verify(COPY, "--cases 20", "a/proof.py")[1]["saved"] > 0


def test_a_mismatch_that_cannot_be_saved_is_printed(run):
    Path("proof.py").write_text(DROP_LAST)
    Path("reductio-out").write_text("a file, where a folder is needed")
    code, printed = run("reductio verify proof.py --seed 1 --cases 20")
    assert (code, "sat: no, but sat: yes" in printed, "could not be saved" in printed) == (1, True, True), printed
