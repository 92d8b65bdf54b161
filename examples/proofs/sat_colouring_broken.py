"""Forgets to keep the negative literals from the spare colour."""

import sat_colouring as sound

SOURCE, TARGET = sound.SOURCE, sound.TARGET


def reduce(formula):
    graph = sound.reduce(formula)
    forgotten = [(sound.vertex_of(-x), sound.SPARE) for x in range(1, formula["variables"] + 1)]
    return graph | {"edges": [edge for edge in graph["edges"] if edge not in forgotten]}
