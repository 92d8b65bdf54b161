"""Each vertex is two halves that are chosen apart, so the target is the linear relaxation."""

SOURCE = TARGET = "vertex-cover"


def reduce(graph):
    n = graph["vertices"]
    edges = [edge for u, v in graph["edges"] for edge in ([u, n + v], [v, n + u])]
    return {"vertices": 2 * n, "edges": edges, "k": 2 * graph["k"]}
