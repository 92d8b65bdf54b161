"""Constraint logic to sliding tokens (Hearn and Demaine 2005), as we reconstruct it.

Each edge is two vertices with one token, which stands at the edge's tail. At an AND, a red edge and the blue one cannot
both point away. At an OR, a token in a triangle must stand beside an edge that points in.
"""

from itertools import combinations

SOURCE = "ncl"
SHAPES = ["and-or"]


class SlidingTokens:
    """Tokens slide along edges, and no two may be neighbours. Can a token reach the goal?"""

    def moves(self, puzzle):
        near, tokens = puzzle["near"], set(puzzle["tokens"])
        for token in puzzle["tokens"]:
            for step in near[token]:
                if tokens.intersection(near[step]) == {token}:
                    yield puzzle | {"tokens": sorted(tokens - {token} | {step})}

    def goal(self, puzzle):
        return puzzle["goal"] in puzzle["tokens"]

    def show(self, puzzle):
        return " ".join(puzzle["tokens"])


TARGET = SlidingTokens()


def reduce(graph, reds_that_count=2):
    def end(edge, vertex):
        return f"e{edge}@{vertex}"

    edges = graph["edges"]
    links = [(end(edge, tail), end(edge, head)) for edge, (tail, head, _) in enumerate(edges)]
    tokens = [at_tail for at_tail, _ in links]
    goal = links[graph["target"]][1]
    for vertex in sorted(set(range(graph["vertices"])) - set(graph["free"])):
        ends = [end(edge, vertex) for _, edge in sorted((w, e) for e, (*pair, w) in enumerate(edges) if vertex in pair)]
        if any(weight == 1 and vertex in pair for *pair, weight in edges):
            links += [(red, ends[2]) for red in ends[:reds_that_count]]
        else:
            triangle = [f"or:{name}" for name in ends]
            links += [*combinations(triangle, 2), *zip(triangle, ends)]
            tokens.append(next(corner for corner, name in zip(triangle, ends) if name not in tokens))
    near = {v: [u for link in links if v in link for u in link if u != v] for link in links for v in link}
    return {"near": near, "tokens": sorted(tokens), "goal": goal}
