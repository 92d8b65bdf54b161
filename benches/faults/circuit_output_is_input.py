"""The output's gate is copied to the end. An output that is an input gives a negative index."""

SOURCE = TARGET = "circuit-sat"


def reduce(circuit):
    gates, index = circuit["gates"], circuit["output"] - circuit["inputs"]
    if index < -len(gates):
        return circuit
    return {**circuit, "gates": gates + [gates[index]], "output": circuit["inputs"] + len(gates)}
