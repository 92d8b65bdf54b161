"""Three edges that form a directed cycle can turn at once."""

from itertools import permutations

SOURCE = "ncl"


class Turning:
    def moves(self, position):
        machine, turned = position
        edges = [[v, u, w] if i in turned else [u, v, w] for i, (u, v, w) in enumerate(machine["edges"])]
        index = {(u, v): i for i, (u, v, _) in enumerate(edges)}
        triangles = [
            [index[a, b], index[b, c], index[c, a]]
            for (a, b), (d, c) in permutations(index, 2)
            if b == d and a < min(b, c) and (c, a) in index
        ]
        for step in [[i] for i in range(len(edges))] + triangles:
            inflow = [2 if v in machine["free"] else 0 for v in range(machine["vertices"])]
            for i, (u, v, weight) in enumerate(edges):
                inflow[u if i in step else v] += weight
            if min(inflow) >= 2:
                yield [machine, sorted(set(turned) ^ set(step))]

    def goal(self, position):
        return position[0]["target"] in position[1]


TARGET = Turning()


def reduce(machine):
    return [machine, []]
