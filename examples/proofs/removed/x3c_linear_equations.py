"""Exact cover by 3-sets to minimum-weight solutions of linear equations.

The rule gives each element an equation, and asks for a solution with at most a third as many nonzero entries as there
are elements. We solve over the rationals, and give the target that bound, which the removed rule's target lacked.
"""

from fractions import Fraction

SOURCE = "exact-cover"
SHAPES = ["triples"]
SIZE = 9


class SparseSolution:
    """Choose at most k columns, one at a time, whose span holds the last column. Each choice is a step of elimination."""

    def moves(self, system):
        rows, k = [[Fraction(entry) for entry in row] for row in system["rows"]], system["k"]
        for column in range(len(rows[0]) - 1) if k else []:
            pivot = next((row for row in rows if row[column]), None)
            if pivot:
                others = ([a - b * row[column] / pivot[column] for a, b in zip(row, pivot)] for row in rows)
                yield {"rows": [[str(entry) for entry in row[column + 1 :]] for row in others], "k": k - 1}

    def goal(self, system):
        return all(row[-1] == "0" for row in system["rows"])


TARGET = SparseSolution()


def reduce(cover):
    rows = [[str(int(element in triple)) for triple in cover["sets"]] + ["1"] for element in range(cover["elements"])]
    return {"rows": rows, "k": cover["elements"] // 3}
