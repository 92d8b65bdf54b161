"""Each occurrence gets a copy of its variable. The ninth copy has the number of the next variable's first."""

from collections import Counter

SOURCE = TARGET = "sat"


def reduce(formula):
    uses = Counter()

    def copy(literal):
        uses[abs(literal)] += 1
        return (8 * abs(literal) + uses[abs(literal)]) * (1 if literal > 0 else -1)

    clauses = [[copy(literal) for literal in clause] for clause in formula["clauses"]]
    rings = [[-(8 * v + i + 1), 8 * v + (i + 1) % count + 1] for v, count in uses.items() for i in range(count)]
    return {"variables": 8 * formula["variables"] + sum(uses.values()), "clauses": clauses + rings}
