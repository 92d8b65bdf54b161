"""The vertices are sorted as text, where 10 comes before 2, and the ends keep their old numbers."""

SOURCE = TARGET = "ham-path"


def reduce(graph):
    number = {v: index for index, v in enumerate(sorted(range(graph["vertices"]), key=str))}
    return {**graph, "edges": [[number[u], number[v]] for u, v in graph["edges"]]}
