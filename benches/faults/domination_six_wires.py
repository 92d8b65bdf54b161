"""A vertex has room for six wires, so further edges are left out."""

from collections import Counter

SOURCE = TARGET = "dominating-set"


def reduce(graph):
    wires, edges = Counter(), []
    for u, v in graph["edges"]:
        if wires[u] < 6 and wires[v] < 6:
            wires.update([u, v])
            edges.append([u, v])
    return {**graph, "edges": edges}
