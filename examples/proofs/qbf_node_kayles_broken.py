"""Has no enforcers, so the players need not keep the order of the quantifiers."""

import qbf_node_kayles as sound

SOURCE, SHAPES, SIZE, TARGET = sound.SOURCE, sound.SHAPES, sound.SIZE, sound.TARGET


def reduce(formula):
    return sound.reduce(formula, has_enforcers=False)
