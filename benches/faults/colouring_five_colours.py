"""The palette has five colours."""

SOURCE = TARGET = "colouring"


def reduce(graph):
    return {**graph, "k": min(graph["k"], 5)}
