"""An edge crumbles when it is used, but a vertex may be passed again."""

SOURCE = "ham-path"
SHAPES = ["undirected"]


class Trail:
    def moves(self, position):
        edges, at, unseen = position
        for v in unseen if at is None else [a + b - at for a, b in edges if at in (a, b)]:
            yield [[edge for edge in edges if {at, v} != set(edge)], v, [u for u in unseen if u != v]]

    def goal(self, position):
        return position[1] is not None and not position[2]


TARGET = Trail()


def reduce(graph):
    if graph.get("start") is not None or graph.get("end") is not None:
        return None
    return [graph["edges"], None, list(range(graph["vertices"]))]
