"""Each vertex colours a copy of its own neighbourhood, and the copies need not agree."""

SOURCE = TARGET = "colouring"
SHAPES = ["k:3"]


def reduce(graph):
    number, edges = {}, []
    for centre in range(graph["vertices"]):
        near = {v for edge in graph["edges"] if centre in edge for v in edge}
        inside = [edge for edge in graph["edges"] if near.issuperset(edge)]
        edges += [[number.setdefault((centre, v), len(number)) for v in edge] for edge in inside]
    return {"vertices": len(number), "edges": edges, "k": 3}
