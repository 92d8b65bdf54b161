"""Has one vertex for each clause, which Dominator can take at the last moment."""

import pos_cnf_domination as sound

SOURCE, SIZE, TARGET = sound.SOURCE, sound.SIZE, sound.TARGET


def reduce(formula):
    return sound.reduce(formula, copies="a")
