"""The textbook's slack of 1 and 2 allows at most four true literals in a clause."""

SOURCE, TARGET = "sat", "subset-sum"


def reduce(formula):
    n, clauses = formula["variables"], formula["clauses"]
    digit = [(2 * n + 5) ** place for place in range(n + len(clauses))]
    literals = [x for v in range(1, n + 1) for x in (v, -v)]
    numbers = [digit[abs(x) - 1] + sum(digit[n + j] for j, c in enumerate(clauses) if x in c) for x in literals]
    slack = [times * place for place in digit[n:] for times in (1, 2)]
    return {"numbers": numbers + slack, "target": sum(digit[:n]) + 4 * sum(digit[n:])}
