"""The two largest numbers always go to opposite sides, as in Karmarkar and Karp's heuristic."""

SOURCE = "partition"


class Differencing:
    def moves(self, numbers):
        return [sorted(numbers[:-2] + [numbers[-1] - numbers[-2]])] if len(numbers) > 1 else []

    def goal(self, numbers):
        return not any(numbers)


TARGET = Differencing()


def reduce(partition):
    return sorted(partition["numbers"])
