"""Leaves each island four bridges for its neighbours, so that some graphs gain solutions."""

import grid_hashiwokakero as sound

SOURCE, SHAPES, CLAIM, SIZE, TARGET = sound.SOURCE, sound.SHAPES, sound.CLAIM, sound.SIZE, sound.TARGET


def reduce(graph):
    return sound.reduce(graph, spare_bridges=4)
