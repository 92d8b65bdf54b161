"""Minesweeper inference is co-NP-hard (Scott, Stege and van Rooij 2011), in our simplification.

The circuit is laid out with its output left open. That cell can be inferred to be safe exactly when the circuit is
unsatisfiable. Inference is a game: a doubter lays mines cell by cell, and wins with a layout that has one on that cell.
"""

from circuit_minesweeper import lay

SOURCE = "circuit-sat"
CLAIM = "opposite"
SIZE = 3


class Inference:
    """YES if the doubter, player 1, fails. A position is the hints that are left, each less the mines that it has got."""

    def mover(self, hints):
        return 1

    def winner(self, hints):
        return None if hints else 1

    def moves(self, hints):
        # A hint with little choice left is the quickest to fail.
        _, (cell, *_) = min(hints, key=lambda hint: min(hint[0], len(hint[1]) - hint[0]))
        for mine in (0, 1):
            left = [(mines - mine * (cell in cells), [c for c in cells if c != cell]) for mines, cells in hints]
            if all(0 <= mines <= len(cells) for mines, cells in left):
                yield [hint for hint in left if hint[1]]


TARGET = Inference()


def reduce(circuit, doubt=1):
    hints, output = lay(circuit)
    return [*hints, (doubt, [output])]
