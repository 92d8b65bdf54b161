"""Its fillers add up to only 2, so a clause needs two true literals."""

import sat_subset_sum as sound

SOURCE, SHAPES, TARGET = sound.SOURCE, sound.SHAPES, sound.TARGET


def reduce(formula):
    return sound.reduce(formula, fillers=(1, 1))
