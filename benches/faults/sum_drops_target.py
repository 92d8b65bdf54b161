"""Numbers that are too large are dropped, and with them one that equals the target."""

SOURCE = TARGET = "subset-sum"


def reduce(sums):
    return {**sums, "numbers": [number for number in sums["numbers"] if number < sums["target"]]}
