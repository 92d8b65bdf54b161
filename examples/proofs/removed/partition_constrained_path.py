"""Partition to the shortest weight-constrained path: two parallel edges for each number.

As removed, the rule bounds the weight alone, so any path within that bound is a solution.
"""

from choices import TwoBudgets

SOURCE = "partition"
TARGET = TwoBudgets()


def reduce(instance):
    numbers = instance["numbers"]
    any_length, weight = sum(numbers) + len(numbers), sum(numbers) // 2 + len(numbers)
    return {"stages": [[(number + 1, 1), (1, number + 1)] for number in numbers], "budgets": [any_length, weight]}
