"""Clauses are grouped by their least variable, which loses an empty one."""

SOURCE = TARGET = "pos-cnf"


def reduce(formula):
    variables = range(1, formula["variables"] + 1)
    return {**formula, "clauses": [c for v in variables for c in formula["clauses"] if min(c, default=0) == v]}
