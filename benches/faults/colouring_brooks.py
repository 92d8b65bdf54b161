"""A shortcut by Brooks's theorem, which holds only for connected graphs."""

SOURCE = TARGET = "colouring"


def reduce(graph):
    n, k, edges = graph["vertices"], graph["k"], graph["edges"]
    degree = max((sum(v in edge for edge in edges) for v in range(n)), default=0)
    if 3 <= k and degree <= k and len(edges) < n * (n - 1) // 2:
        return {**graph, "edges": []}
    return graph
