"""What challenges and complete global projects change for a seat, for as long as they are in play."""

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.pack.effects import Influence
from treering.games.daybreak.state import State


def influences(content: Content, state: State, seat: int) -> list[Influence]:
    found = [content.global_projects[project].influence for project in state.complete]
    for challenge, seats in state.challenges.items():
        if seat in seats:
            found.append(content.challenges[challenge].influence)
    return found


def bonus_tags(content: Content, state: State, seat: int) -> tuple[str, ...]:
    tags: tuple[str, ...] = ()
    for influence in influences(content, state, seat):
        tags += influence.tags
    return tags


def cards_to_draw(content: Content, state: State, seat: int) -> int:
    draws, communities = content.pack.draws, state.players[seat].board["communities_in_crisis"]
    extra = sum(influence.draw for influence in influences(content, state, seat))
    return max(0, draws[min(communities, len(draws) - 1)] + extra)


def growth(content: Content, state: State, seat: int) -> int:
    extra = sum(influence.growth for influence in influences(content, state, seat))
    return max(0, content.boards[seat].growth + extra)
