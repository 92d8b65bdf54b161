"""Hamiltonian path to consecutive ones submatrix: the incidence matrix, and n - 1 columns."""

SOURCE = "ham-path"
SHAPES = ["undirected"]
SIZE = 6


class ConsecutiveOnes:
    """Put k of the columns in a row, so that the ones of each row are side by side. A column lists its ones."""

    def moves(self, matrix):
        for column in matrix["columns"]:
            if not set(column) & set(matrix["closed"]):
                closed = sorted({*matrix["closed"], *matrix["open"]} - set(column))
                columns = [other for other in matrix["columns"] if other != column]
                yield {"columns": columns, "open": column, "closed": closed, "k": matrix["k"] - 1}

    def goal(self, matrix):
        return matrix["k"] == 0


TARGET = ConsecutiveOnes()


def reduce(graph):
    if "start" in graph or "end" in graph or graph["vertices"] == 0:
        return None
    return {"columns": graph["edges"], "open": [], "closed": [], "k": graph["vertices"] - 1}
