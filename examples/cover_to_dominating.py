"""Vertex cover to dominating set: give each edge a new vertex, next to both of its ends."""

SOURCE = "vertex-cover"
TARGET = "dominating-set"


def reduce(graph):
    vertices, edges = graph["vertices"], list(graph["edges"])
    for u, v in graph["edges"]:
        edges += [(u, vertices), (v, vertices)]
        vertices += 1
    return {"vertices": vertices, "edges": edges, "k": graph["k"]}
