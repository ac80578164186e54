"""A public surface: the facts that hold of each route, schema, metric, flag and name in the library.

    {"treering.Game.play": ["argument 1 is move", "requires move", "takes move", "takes seat"], ...}

A surface may only grow, except that a fact which starts with "requires" is a demand on the caller: it may
go, and may not be added. A subject that is "closed" may gain nothing.
"""


def breaks(released, today):
    """Say what a program written against the `released` surface could trip over in `today`'s."""
    found = []
    for subject, facts in released.items():
        if subject not in today:
            found.append(f"{subject} is gone")
            continue
        lost, gained = sorted(set(facts) - set(today[subject])), sorted(set(today[subject]) - set(facts))
        found += [f"{subject} lost: {fact}" for fact in lost if not _is_demand(fact)]
        found += [f"{subject} gained: {fact}" for fact in gained if _is_demand(fact) or "closed" in facts]
    return found


def _is_demand(fact):
    return fact.startswith("requires ")
