"""A guard cannot stand on a vertex that another one sees."""

SOURCE = "dominating-set"


class Guards:
    def moves(self, position):
        edges, unseen, guards = position
        for v in unseen if guards else []:
            yield [edges, [u for u in unseen if u != v and [u, v] not in edges and [v, u] not in edges], guards - 1]

    def goal(self, position):
        return not position[1]


TARGET = Guards()


def reduce(graph):
    return [graph["edges"], list(range(graph["vertices"])), graph["k"]]
