"""A cycle is a path from vertex 0 to its twin. So is one edge, walked there and back."""

SOURCE, TARGET = "ham-cycle", "ham-path"
SHAPES = ["undirected"]


def reduce(graph):
    twin = graph["vertices"]
    if twin == 0:
        return None
    edges = graph["edges"] + [[u + v, twin] for u, v in graph["edges"] if 0 in (u, v)]
    return {"vertices": twin + 1, "edges": edges, "directed": False, "start": 0, "end": twin}
