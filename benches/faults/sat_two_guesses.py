"""The target refutes only what two nested guesses and unit propagation refute."""

SOURCE = "sat"


def assume(clauses, literal):
    return [[x for x in clause if x != -literal] for clause in clauses if literal not in clause]


def refuted(clauses, guesses):
    while unit := next((clause[0] for clause in clauses if len(set(clause)) == 1), None):
        clauses = assume(clauses, unit)
    variables = sorted({abs(x) for clause in clauses for x in clause}) if guesses else []
    return [] in clauses or any(all(refuted(assume(clauses, x), guesses - 1) for x in (v, -v)) for v in variables)


class Guessing:
    def solve(self, clauses):
        return not refuted(clauses, 2)


TARGET = Guessing()


def reduce(formula):
    return formula["clauses"]
