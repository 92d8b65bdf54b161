"""QBF to Node Kayles (Schaefer 1978). The gadgets are our reconstruction.

Each variable is a level: a clique of its two literals and some enforcers. An enforcer is adjacent to all that is left
once its level is played before an earlier one, so a player who breaks the order loses at once. After the last level
the second player can move only to a clause with no true literal.
"""

from itertools import combinations

SOURCE = "qbf"
SHAPES = ["alternating"]
SIZE = 3


class NodeKayles:
    """A move takes a vertex with its neighbours. A position maps each vertex to the vertices that it would take."""

    def moves(self, graph):
        return [{v: [u for u in near if u not in taken] for v, near in graph.items() if v not in taken} for taken in graph.values()]

    def show(self, graph):
        return " ".join(graph) or "nothing is left"


TARGET = NodeKayles()


def reduce(formula, has_enforcers=True):
    # The last variable is the first player's, and a clause that it always satisfies keeps the last level from emptying.
    variables = range(1, formula["variables"] // 2 * 2 + 2)
    literals = {f"c{number}": clause for number, clause in enumerate([*formula["clauses"], [variables[-1], -variables[-1]]])}
    clauses = list(literals)
    edges = {(name, f"x{literal}") for name in clauses for literal in literals[name]}
    levels = [[f"x{x}", f"x{-x}"] for x in variables] + [clauses]
    enforcers = [(at, later) for at, later in combinations(range(len(levels)), 2) if has_enforcers]
    for at, later in enforcers:
        levels[at].append(f"y{at}.{later}")
    for at, later in enforcers:
        others = [v for index, level in enumerate(levels) if index >= at and index != later for v in level]
        edges |= {(f"y{at}.{later}", v) for v in others}
    edges |= {pair for level in levels for pair in combinations(level, 2)}
    vertices = [v for level in levels for v in level]
    return {v: [u for u in vertices if u == v or (u, v) in edges or (v, u) in edges] for v in vertices}
