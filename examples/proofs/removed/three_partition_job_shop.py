"""3-partition to job shop scheduling: separators on the first machine, and its total load as the deadline.

We allow only schedules with one order on both machines. Each of those is a schedule of the job shop too.
"""

from choices import Sequencing

SOURCE = "three-partition"
SHAPES = ["strict"]
SIZE = 2
TARGET = Sequencing()


def reduce(instance):
    numbers = instance["numbers"]
    separators = [(sum(numbers) + 1, 0)] * (len(numbers) // 3 - 1)
    jobs = [(number, number) for number in numbers] + separators
    # With one triple there is no separator, and the last job still needs the second machine.
    deadline = sum(first for first, _ in jobs)
    return {"jobs": [(0, deadline, *times) for times in jobs], "free": [0, 0]} if separators else None
