"""A clause that has a variable twice is taken to have both of its literals."""

SOURCE, TARGET = "nae-sat", "sat"


def reduce(formula):
    kept = [clause for clause in formula["clauses"] if len({abs(literal) for literal in clause}) == len(clause)]
    return {**formula, "clauses": kept + [[-literal for literal in clause] for clause in kept]}
