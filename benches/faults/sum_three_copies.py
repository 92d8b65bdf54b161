"""A stack holds at most three equal numbers."""

from collections import Counter

SOURCE = TARGET = "subset-sum"


def reduce(sums):
    return {**sums, "numbers": [x for x, count in Counter(sums["numbers"]).items() for _ in range(min(count, 3))]}
