"""Partition to sequencing within intervals: an enforcer is pinned to half the total, rounded down."""

from choices import Sequencing

SOURCE = "partition"
SIZE = 6
TARGET = Sequencing()


def reduce(instance):
    total = sum(instance["numbers"])
    jobs = [(0, total + 1, number) for number in instance["numbers"]]
    return {"jobs": [*jobs, (total // 2, total // 2 + 1, 1)], "free": [0]}
