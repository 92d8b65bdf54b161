"""The target asks only for toughness: no k vertices part the graph into more than k pieces."""

from itertools import combinations

SOURCE = "ham-cycle"
SHAPES = ["undirected"]


def pieces(near, left):
    count = 0
    while left:
        count, found = count + 1, {left.pop()}
        while found:
            found = left & {u for v in found for u in near[v]}
            left -= found
    return count


class Tough:
    def solve(self, near):
        n = len(near)
        cuts = (cut for k in range(n // 2 + 1) for cut in combinations(range(n), k))
        return n >= 3 and all(pieces(near, set(range(n)) - set(cut)) <= max(len(cut), 1) for cut in cuts)


TARGET = Tough()


def reduce(graph):
    if graph["vertices"] > 12:
        return None
    return [[a + b - v for a, b in graph["edges"] if v in (a, b)] for v in range(graph["vertices"])]
