"""A player who cannot move passes, and loses only if the other has no move either."""

SOURCE = "bounded-2cl"


def legal(machine, turned, player):
    inflow = [4 if v in machine["free"] else 0 for v in range(machine["vertices"])]
    for i, (u, v, weight, _) in enumerate(machine["edges"]):
        inflow[u if i in turned else v] += weight
    edges = enumerate(machine["edges"])
    return [i for i, (_, v, weight, owner) in edges if owner == player and i not in turned and inflow[v] - weight >= 2]


class Passing:
    def mover(self, position):
        return position[2]

    def winner(self, position):
        machine, turned, _ = position
        return next((player for player in (0, 1) if machine["targets"][player] in turned), None)

    def moves(self, position):
        machine, turned, player = position
        moves = [[machine, sorted(turned + [i]), 1 - player] for i in legal(machine, turned, player)]
        return moves or ([[machine, turned, 1 - player]] if legal(machine, turned, 1 - player) else [])


TARGET = Passing()


def reduce(machine):
    return [machine, [], 0]
