"""Allows two vertices for every clause, as if each had three literals."""

import sat_vertex_cover as sound

SOURCE, TARGET = sound.SOURCE, sound.TARGET


def reduce(formula):
    graph = sound.reduce(formula)
    return graph and graph | {"k": formula["variables"] + 2 * len(formula["clauses"])}
