"""Universal reduction, which is not sound for a clause with both literals of a variable."""

SOURCE = TARGET = "qbf"


def reduce(formula):
    depth = {v: level for level, (_, block) in enumerate(formula["prefix"]) for v in block}
    universal = {v for quantifier, block in formula["prefix"] if quantifier == "a" for v in block}

    def reduced(clause):
        last = max((depth.get(abs(x), -1) for x in clause if abs(x) not in universal), default=-1)
        return [x for x in clause if depth.get(abs(x), -1) <= last]

    return {**formula, "clauses": [reduced(clause) for clause in formula["clauses"]]}
