"""3-partition to flow shop scheduling: separators on the middle machine, and the makespan of the given order."""

from choices import Sequencing

SOURCE = "three-partition"
SHAPES = ["strict"]
SIZE = 2
TARGET = Sequencing()


def reduce(instance):
    jobs = []
    for place, number in enumerate(instance["numbers"]):
        jobs += [(0, sum(instance["numbers"]) + 1, 0)] * (place > 0 and place % 3 == 0) + [(number, number, number)]
    first = second = deadline = 0
    for times in jobs:
        first += times[0]
        second = max(first, second) + times[1]
        deadline = max(second, deadline) + times[2]
    return {"jobs": [(0, deadline, *times) for times in jobs], "free": [0, 0, 0]}
