"""Two literals of a clause exclude each other only if they are under five places apart."""

SOURCE, TARGET = "one-in-three", "sat"


def reduce(formula):
    pairs = [[-a, -b] for c in formula["clauses"] for i, a in enumerate(c) for b in c[i + 1 : i + 5]]
    return {**formula, "clauses": formula["clauses"] + pairs}
