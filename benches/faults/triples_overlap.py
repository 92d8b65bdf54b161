"""Each number must be in a triple of the right sum, but the triples may overlap."""

from itertools import combinations

SOURCE, TARGET = "three-partition", "sat"


def reduce(triples):
    numbers = triples["numbers"]
    places = range(len(numbers))
    good = [t for t in combinations(places, 3) if sum(numbers[i] for i in t) * len(numbers) == 3 * sum(numbers)]
    return {"variables": len(good), "clauses": [[v for v, t in enumerate(good, 1) if i in t] for i in places]}
