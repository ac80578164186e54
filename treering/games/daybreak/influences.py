"""What challenges and complete global projects change for a seat, for as long as they are in play."""

from treering.games.daybreak.box import Box
from treering.games.daybreak.state import State
from treering.games.daybreak.vocabulary import Influence


def influences(box: Box, state: State, seat: int) -> list[Influence]:
    found = [box.global_projects[project].influence for project in state.complete]
    for challenge, seats in state.challenges.items():
        if seat in seats:
            found.append(box.challenges[challenge].influence)
    return found


def bonus_tags(box: Box, state: State, seat: int) -> tuple[str, ...]:
    tags: tuple[str, ...] = ()
    for influence in influences(box, state, seat):
        tags += influence.tags
    return tags


def cards_to_draw(box: Box, state: State, seat: int) -> int:
    draws, communities = box.pack.draws, state.players[seat].board["communities_in_crisis"]
    extra = sum(influence.draw for influence in influences(box, state, seat))
    return max(0, draws[min(communities, len(draws) - 1)] + extra)


def growth(box: Box, state: State, seat: int) -> int:
    extra = sum(influence.growth for influence in influences(box, state, seat))
    return max(0, box.boards[seat].growth + extra)
