"""Circuit SAT to Minesweeper (after Kaye 2000). Our simplification plays on a graph, so it has no wires or crossings.

Each wire is a covered cell, with a mine if the wire is true. A hint of 1 between two cells is a NOT. An AND is one hint
that counts its two inputs, two copies of its negated output, and a spare cell.
"""

from itertools import combinations, count

SOURCE = "circuit-sat"
CLAIM = "parsimonious"


class Minesweeper:
    """Can mines be laid so that each hint counts the mines in its cells?"""

    def encode(self, hints):
        for mines, cells in hints:
            yield from ([(cell, False) for cell in group] for group in combinations(cells, mines + 1))
            yield from ([(cell, True) for cell in group] for group in combinations(cells, len(cells) - mines + 1))


TARGET = Minesweeper()


def lay(circuit, spare_cells=1):
    """The hints, and the cell of the output."""
    hints, fresh = [], (f"t{number}" for number in count())

    def negation(cell):
        hints.append((1, [cell, opposite := next(fresh)]))
        return opposite

    def conjunction(cells):
        if not cells:
            hints.append((1, cells := [next(fresh)]))
        result = cells[0]
        for cell in cells[1:]:
            both, spares = next(fresh), [next(fresh) for _ in range(spare_cells)]
            hints.append((3, [result, negation(negation(cell)), negation(both), negation(both), *spares]))
            result = both
        return result

    wires = [f"in{number}" for number in range(circuit["inputs"])]
    for cell in wires:
        negation(cell)  # Even an input that no gate reads must be on the board.
    for operation, *operands in circuit["gates"]:
        cells = [negation(wires[wire]) if operation == "or" else wires[wire] for wire in operands]
        wires.append(conjunction(cells) if operation == "and" else negation(conjunction(cells)))
    return hints, wires[circuit["output"]]


def reduce(circuit):
    hints, output = lay(circuit)
    return [*hints, (1, [output])]
