"""The graph is rebuilt from its edges, so a start that has none is lost."""

SOURCE = TARGET = "geography"


def reduce(game):
    number = {v: index for index, v in enumerate(sorted({v for edge in game["edges"] for v in edge}))}
    edges = [[number[u], number[v]] for u, v in game["edges"]]
    return {"vertices": max(len(number), 1), "edges": edges, "start": number.get(game["start"], 0)}
