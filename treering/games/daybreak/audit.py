"""The invariants of a state: nothing has been created, lost or made impossible."""

from treering.games.daybreak.legality.choices import answers
from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import DECKS


def audit(content: Content, state: State) -> str | None:
    for deck in DECKS:
        out = state.out_of(deck)
        if len(set(out)) < len(out):
            return f"one of the {deck} is in two places"
        if not content.decks[deck].keys() >= set(out):
            return f"a card among the {deck} is not from their deck"
    if min(state.planet.values()) < 0:
        return "a count on the planet is below zero"
    for seat, player in enumerate(state.players):
        if min(player.board.values()) < 0:
            return f"a count on the board of seat {seat} is below zero"
        if not all(player.stacks):
            return f"seat {seat} has an empty stack"
        if player.question and (player.done or not answers(player)):
            return f"seat {seat} has a question that it cannot answer"
    if len(state.global_projects) > content.pack.global_projects_in_play:
        return "too many global projects are in play"
    for project, under in state.global_projects.items():
        places = content.global_projects[project].asks.places(content.seats)
        if len(under) > places or (len(under) == places) != (project in state.complete):
            return f"{project} has {len(under)} cards for {places} places"
    for crisis, under in state.crises.items():
        if len(under) > content.crises[crisis].asks.places(content.seats):
            return f"{crisis} has more cards than places"
    return None
