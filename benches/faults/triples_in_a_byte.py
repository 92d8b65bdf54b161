"""A number is kept in one byte."""

SOURCE = TARGET = "three-partition"


def reduce(triples):
    return {"numbers": [(number - 1) % 256 + 1 for number in triples["numbers"]]}
