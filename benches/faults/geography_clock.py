"""The first player's clock allows five moves."""

SOURCE = "geography"


class Timed:
    def moves(self, position):
        edges, path = position
        return [[edges, path + [v]] for u, v in edges if u == path[-1] and v not in path and len(path) <= 10]


TARGET = Timed()


def reduce(game):
    return [game["edges"], [game["start"]]]
