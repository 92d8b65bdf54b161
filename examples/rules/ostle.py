"""Ostle to one point, as a game of your own. The tests compare it with the built-in solver.

A position is the rows, the mover, the rows before the last move, and the winner so far. Black is player 0.
"""

WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Ostle:
    def mover(self, position):
        return position[1]

    def winner(self, position):
        # Whoever has no move, Black has not won.
        return 1 if position[3] is None and not any(self.moves(position)) else position[3]

    def moves(self, position):
        rows, mover, before, _ = position
        cells = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
        for start in (cell for cell, x in cells.items() if x in ("O", "BW"[mover])):
            for way in WAYS:
                after, fallen = self.pushed(cells, start, way)
                shown = ["".join(after[r, c] for c in range(len(row))) for r, row in enumerate(rows)]
                if fallen != "O" and shown != before:
                    yield [shown, 1 - mover, rows, {"W": 0, "B": 1}.get(fallen)]

    def pushed(self, cells, cell, way):
        """The cells after a move, and what finds no place. A hole moves only onto an empty cell."""
        after, carried = cells | {cell: "."}, cells[cell]
        while carried != ".":
            cell = (cell[0] + way[0], cell[1] + way[1])
            if after.get(cell, "O") == "O" or (carried == "O" and after[cell] != "."):
                break
            after[cell], carried = carried, after[cell]
        return after, carried

    def generate(self, random, size):
        height, width = random.choice([(2, 3), (2, 4), (3, 3)])
        cells = list("BW" + random.choice(["", "B", "W", "O", "BO", "WO"])[: 8 - max(height, width) - height])
        cells += "." * (height * width - len(cells))
        random.shuffle(cells)
        return [["".join(cells[r * width :][:width]) for r in range(height)], 0, None, None]


SOURCE = Ostle()
TARGET = "ostle"


def reduce(position):
    return "\n".join(position[0])
