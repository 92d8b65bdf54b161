"""A vertex next to all others closes a path into a cycle, but not a path of one vertex."""

SOURCE, TARGET = "ham-path", "ham-cycle"
SHAPES = ["undirected"]


def reduce(graph):
    if graph.get("start") is not None or graph.get("end") is not None:
        return None
    apex = graph["vertices"]
    return {"vertices": apex + 1, "edges": graph["edges"] + [[v, apex] for v in range(apex)], "directed": False}
