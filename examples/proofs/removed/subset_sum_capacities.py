"""Subset sum to capacity assignment: a link has a cost if its number is taken, and else a delay.

As removed, the rule bounds the delay alone, so any assignment within that bound is a solution.
"""

from choices import TwoBudgets

SOURCE = "subset-sum"
TARGET = TwoBudgets()


def reduce(instance):
    numbers = instance["numbers"]
    any_cost, delay = sum(numbers), max(0, sum(numbers) - instance["target"])
    return {"stages": [[(0, number), (number, 0)] for number in numbers], "budgets": [any_cost, delay]}
