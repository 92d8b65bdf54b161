"""POS CNF to the Maker-Breaker domination game (Duchêne, Gledel, Parreau and Renault 2020), as we reconstruct it.

The variables form a clique, and each clause has two vertices next to its variables. Staller needs a clause's vertex
with all of its variables. Once she has those variables, Dominator cannot take both copies.
"""

from collections import Counter
from itertools import combinations

SOURCE = "pos-cnf"
SIZE = 4


class Domination:
    """The players take vertices in turn. Dominator, who starts, wins if each vertex is his or next to one of his.

    A position lists, for each vertex that is not yet dominated, the free vertices that would dominate it.
    """

    def mover(self, position):
        return position["mover"]

    def winner(self, position):
        return 1 if [] in position["needs"] else None if position["needs"] else 0

    def moves(self, position):
        needs, mover = position["needs"], position["mover"]
        # A vertex that is in none of the lists is as good as a pass, which never helps. The busiest come first.
        for vertex, _ in Counter(vertex for need in needs for vertex in need).most_common():
            if mover == 0:
                left = [need for need in needs if vertex not in need]
            else:
                left = [[other for other in need if other != vertex] for need in needs]
            # To meet a need is to meet every larger one, so only the least are kept.
            least = {tuple(need) for need in left if not any(set(other) < set(need) for other in left)}
            yield {"needs": sorted(least), "mover": 1 - mover}


TARGET = Domination()


def reduce(formula, copies="ab"):
    # The game grows fourfold with each clause.
    if not 1 <= len(formula["clauses"]) <= 4:
        return None
    variables = [f"x{x}" for x in range(1, formula["variables"] + 1)]
    clauses = {f"c{number}{copy}": clause for number, clause in enumerate(formula["clauses"]) for copy in copies}
    edges = {*combinations(variables, 2)} | {(name, f"x{x}") for name, clause in clauses.items() for x in clause}
    vertices = [*variables, *clauses]
    needs = [[u for u in vertices if u == v or (u, v) in edges or (v, u) in edges] for v in vertices]
    return {"needs": needs, "mover": 0}
