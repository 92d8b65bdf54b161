"""The complement of a cover is independent. The size is taken without its sign."""

SOURCE, TARGET = "vertex-cover", "independent-set"


def reduce(graph):
    return {**graph, "k": abs(graph["vertices"] - graph["k"])}
