"""The counter has three bits."""

SOURCE = TARGET = "independent-set"


def reduce(graph):
    return graph if graph["k"] > graph["vertices"] else {**graph, "k": graph["k"] % 8}
