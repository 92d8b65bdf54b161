"""A literal that stands twice in a clause is counted once."""

from itertools import combinations

SOURCE, TARGET = "one-in-three", "sat"


def reduce(formula):
    pairs = [[-a, -b] for clause in formula["clauses"] for a, b in combinations(sorted(set(clause)), 2)]
    return {**formula, "clauses": formula["clauses"] + pairs}
