"""Fewer than two numbers are taken for NO, though no numbers split evenly."""

SOURCE, TARGET = "partition", "subset-sum"


def reduce(partition):
    numbers = partition["numbers"]
    if len(numbers) < 2 or sum(numbers) % 2:
        return {"numbers": [2], "target": 1}
    return {"numbers": numbers, "target": sum(numbers) // 2}
