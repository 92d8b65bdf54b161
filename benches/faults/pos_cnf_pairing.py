"""After her first move, the first player can only answer each variable with its fixed partner."""

from itertools import combinations

SOURCE = "pos-cnf"


class Pairing:
    def encode(self, formula):
        variables = range(1, formula["variables"] + 1)
        pairs = list(combinations(variables, 2))
        for clause in formula["clauses"]:
            inside = combinations(sorted(set(clause)), 2)
            yield [(f"first {v}", True) for v in clause] + [(f"pair {pair}", True) for pair in inside]
        yield from ([(f"first {u}", False), (f"first {v}", False)] for u, v in pairs)
        for v in variables:
            uses = [f"first {v}"] + [f"pair {pair}" for pair in pairs if v in pair]
            yield from ([(one, False), (other, False)] for one, other in combinations(uses, 2))


TARGET = Pairing()


def reduce(formula):
    return formula
