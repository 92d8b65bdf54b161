"""The player picks one number. After that the largest that fits always falls in."""

SOURCE = "subset-sum"


class Falling:
    def moves(self, position):
        numbers, room, may_choose = position
        fitting = [i for i, number in enumerate(numbers) if number <= room]
        for i in fitting if may_choose else fitting[-1:]:
            yield [numbers[:i] + numbers[i + 1 :], room - numbers[i], False]

    def goal(self, position):
        return position[1] == 0


TARGET = Falling()


def reduce(sums):
    return [sorted(sums["numbers"]), sums["target"], True]
