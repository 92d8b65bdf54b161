"""3-partition to weighted tardiness 0: fillers with deadlines, but with no release times."""

from choices import Sequencing

SOURCE = "three-partition"
SHAPES = ["strict"]
SIZE = 2
TARGET = Sequencing()


def reduce(instance):
    numbers = instance["numbers"]
    triples = len(numbers) // 3
    fillers = [(0, count * (sum(numbers) // triples + 1), 1) for count in range(1, triples)]
    return {"jobs": [(0, sum(numbers) + len(fillers), number) for number in numbers] + fillers, "free": [0]}
