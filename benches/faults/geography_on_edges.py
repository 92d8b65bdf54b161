"""A used edge is gone, but a visited vertex may be entered again."""

SOURCE = "geography"


class OnEdges:
    def moves(self, position):
        edges, at = position
        return [[edges[:i] + edges[i + 1 :], v] for i, (u, v) in enumerate(edges) if u == at]


TARGET = OnEdges()


def reduce(game):
    return [[[u, v] for u, v in game["edges"] if v not in (u, game["start"])], game["start"]]
