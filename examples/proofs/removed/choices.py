"""Two targets that several of these rules share."""


class TwoBudgets:
    """Take one option of each stage. An option has two costs, and each kind has a budget."""

    def moves(self, state):
        for first, second in state["stages"][0] if state["stages"] else []:
            budgets = [state["budgets"][0] - first, state["budgets"][1] - second]
            if min(budgets) >= 0:
                yield {"stages": state["stages"][1:], "budgets": budgets}

    def goal(self, state):
        return not state["stages"] and min(state["budgets"]) >= 0


class Sequencing:
    """Put jobs in one order on a row of machines. A job is its release, its deadline and its time on each machine."""

    def moves(self, shop):
        for index, (release, deadline, *times) in enumerate(shop["jobs"]):
            clock, ends = release, []
            for free, time in zip(shop["free"], times):
                clock = max(clock, free) + time
                ends.append(clock)
            if clock <= deadline:
                yield {"jobs": shop["jobs"][:index] + shop["jobs"][index + 1 :], "free": ends}

    def goal(self, shop):
        return not shop["jobs"]
