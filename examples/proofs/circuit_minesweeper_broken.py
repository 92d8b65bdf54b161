"""Its AND has a second spare cell, so it may give true when only one input is."""

import circuit_minesweeper as sound

SOURCE, TARGET = sound.SOURCE, sound.TARGET


def reduce(circuit):
    hints, output = sound.lay(circuit, spare_cells=2)
    return [*hints, (1, [output])]
