"""The checks on a pack that its types cannot make: it is consistent, and no game on it gets stuck."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from treering.games.daybreak.pack.effects import (
    AddCount,
    AnyEffect,
    CountEffect,
    DiscardCards,
    DrawCards,
    GiveCards,
    Influence,
    RecoverCards,
    RevealCrises,
    grants_uses,
    is_loss,
    offers_kinds,
)
from treering.games.daybreak.pack.format import Board, Card, Crisis, LocalProject, Pack
from treering.games.daybreak.terms import POWERS, TRACKS, is_planetary
from treering.games.packs import duplicates
from treering.games.refusals import Fault, pointer

MAX_LOCAL_PROJECTS = 400


def find_faults(pack: Pack) -> Iterator[Fault]:
    yield from _seatings(pack)
    yield from _sinks(pack)
    yield from _tracks(pack)
    yield from _deck_sizes(pack)
    for power in POWERS:
        if power not in pack.powers:
            yield Fault("/powers", f"the board of {power} is missing")
    for where, board in _boards(pack):
        if board.counts.get("communities_in_crisis", 0) >= len(pack.draws):
            yield Fault(f"{where}/counts/communities_in_crisis", "with so many the game is lost at once")
    for index, project in enumerate(pack.solo.projects):
        if not project.solo:
            yield Fault(pointer("solo", "projects", index, "solo"), "solo play starts with this project")
    yield from _cards(pack)


def _boards(pack: Pack) -> list[tuple[str, Board]]:
    return [
        *((pointer("powers", power), board) for power, board in pack.powers.items()),
        ("/solo", pack.solo),
    ]


def _seatings(pack: Pack) -> Iterator[Fault]:
    bands = pack.thermometer.bands
    for index, seating in enumerate(pack.seatings):
        if len(seating.powers) != index + 1:
            yield Fault(pointer("seatings", index, "powers"), f"give one power a seat: {index + 1}")
        yield from duplicates(seating.powers, "seatings", index, "powers", field=None)
        if len(seating.crises) != bands:
            yield Fault(pointer("seatings", index, "crises"), f"give a number for each band: {bands}")


def _sinks(pack: Pack) -> Iterator[Fault]:
    listed = [sorted(sinks.powers) for sinks in pack.sinks]
    for size in (0, 2, 3, 4):
        for powers in combinations(POWERS, size):
            if sorted(powers) not in listed:
                yield Fault("/sinks", f"there are no trees and oceans for {', '.join(powers) or 'solo play'}")


def _tracks(pack: Pack) -> Iterator[Fault]:
    for name in TRACKS:
        if (track := pack.tracks.get(name)) is None:
            yield Fault("/tracks", f"the track {name} is missing")
            continue
        if any(earlier >= later for earlier, later in pairwise(track.tipping_points)):
            yield Fault(pointer("tracks", name, "tipping_points"), "each must lie beyond the one before")
        for index, effect in enumerate(track.effects):
            where = pointer("tracks", name, "effects", index)
            yield from _automatic_effect(effect, where)
            if not track.for_each_seat and not (
                isinstance(effect, CountEffect) and is_planetary(effect.what)
            ):
                yield Fault(where, "an effect that is not on the planet needs `for_each_seat`")


def _deck_sizes(pack: Pack) -> Iterator[Fault]:
    # Even where the temperature deals none, an effect can, and the crisis phase needs a card to turn.
    most_crises = max(1, *(max(seating.crises) for seating in pack.seatings))
    on_the_table = pack.global_projects_in_play + pack.global_projects_offered
    decks: list[tuple[str, Sequence[Card], int, int]] = [
        ("local_projects", pack.local_projects, max(pack.draws), 4 * max(pack.draws)),
        ("global_projects", pack.global_projects, on_the_table, on_the_table),
        ("crises", pack.crises, most_crises, most_crises),
    ]
    for name, cards, for_solo, for_four in decks:
        in_all = sum(card.copies for card in cards)
        in_solo = sum(card.copies for card in cards if card.solo)
        if in_all < for_four:
            yield Fault(pointer(name), f"too few cards: a round can need {for_four}, and there are {in_all}")
        elif in_solo < for_solo:
            yield Fault(pointer(name), f"too few cards for solo play: it needs {for_solo}, and has {in_solo}")
    if sum(card.copies for card in pack.local_projects) > MAX_LOCAL_PROJECTS:
        yield Fault("/local_projects", f"too many cards: at most {MAX_LOCAL_PROJECTS}, copies included")


def _cards(pack: Pack) -> Iterator[Fault]:
    lists: list[tuple[str, Sequence[Card], bool]] = [
        *((f"{where}/projects", board.projects, False) for where, board in _boards(pack)),
        ("/local_projects", pack.local_projects, True),
        ("/global_projects", pack.global_projects, True),
        ("/crises", pack.crises, True),
        ("/challenges", pack.challenges, False),
    ]
    first: dict[str, str] = {}
    for parent, cards, in_a_deck in lists:
        for index, card in enumerate(cards):
            where = f"{parent}/{index}"
            if first.setdefault(card.id, where) != where:
                yield Fault(f"{where}/id", f"{card.id!r} is already the id of {first[card.id]}")
            if card.copies > 1 and not in_a_deck:
                yield Fault(f"{where}/copies", "starting projects and challenges have no copies")
            if isinstance(card, LocalProject):
                yield from _local_project(pack, card, where)
            elif isinstance(card, Crisis):
                yield from _crisis(pack, card, where)
    for index, project in enumerate(pack.global_projects):
        where = pointer("global_projects", index)
        yield from _tags(pack, project.asks.tags, f"{where}/asks/tags")
        yield from _influence(pack, project.influence, f"{where}/influence")
        if not project.asks.places(1):
            yield Fault(f"{where}/asks", "a global project asks for at least one card")
    for index, challenge in enumerate(pack.challenges):
        yield from _influence(pack, challenge.influence, pointer("challenges", index, "influence"))


def _tag(pack: Pack, tag: str | None, where: str) -> Iterator[Fault]:
    if tag is not None and tag not in pack.tags:
        yield Fault(where, f"there is no tag {tag!r} in `tags`")


def _tags(pack: Pack, tags: Sequence[str], where: str) -> Iterator[Fault]:
    for index, tag in enumerate(tags):
        yield from _tag(pack, tag, f"{where}/{index}")


def _local_project(pack: Pack, card: LocalProject, parent: str) -> Iterator[Fault]:
    action = card.action
    yield from _tags(pack, card.tags, f"{parent}/tags")
    for tag in action.needs:
        yield from _tag(pack, tag, f"{parent}/action/needs/{tag}")
    for index, effect in enumerate(action.effects):
        where = f"{parent}/action/effects/{index}"
        yield from _tag(pack, effect.per, f"{where}/per")
        if effect.every > 1 and effect.per is None:
            yield Fault(f"{where}/every", "`every` goes with `per`")
        if isinstance(effect, DiscardCards):
            yield Fault(f"{where}/type", "an action discards cards through its `cost`")
        if effect.who != "self" and not _can_reach_others(effect):
            yield Fault(f"{where}/who", "only draws and changes to a named count of a board can reach others")
    if sum(isinstance(effect, GiveCards | RecoverCards) for effect in action.effects) > 1:
        yield Fault(f"{parent}/action/effects", "an action has at most one `give` or `recover`")
    if sum(map(offers_kinds, action.effects)) > 1:
        yield Fault(f"{parent}/action/effects", "an action has at most one choice of kind")
    gains_cards = any(isinstance(e, DrawCards | GiveCards | RecoverCards) for e in action.effects)
    if action.limit is None and (not action.cost or gains_cards or grants_uses(action)):
        yield Fault(
            f"{parent}/action/limit",
            "this action could repeat without end: it needs a limit, unless it costs a card and "
            "neither draws, recovers nor gives one, nor grants extra uses",
        )


def _can_reach_others(effect: AnyEffect) -> bool:
    if isinstance(effect, CountEffect):
        return not is_planetary(effect.what) and not offers_kinds(effect)
    return isinstance(effect, DrawCards)


def _crisis(pack: Pack, card: Crisis, parent: str) -> Iterator[Fault]:
    yield from _tags(pack, card.asks.tags, f"{parent}/asks/tags")
    yield from (fault.under(parent) for fault in duplicates(card.softened_by, "softened_by", field=None))
    for index, effect in enumerate(card.effects):
        where = f"{parent}/effects/{index}"
        yield from _automatic_effect(effect, where, may_ask=index == len(card.effects) - 1)
        if isinstance(effect, AddCount) and effect.what == "face_down_crises":
            yield Fault(f"{where}/what", "crises that bring more crises could go on without end")
        if isinstance(effect, RevealCrises):
            yield Fault(f"{where}/type", "crises are turned one by one in the crisis phase")


def _influence(pack: Pack, influence: Influence, parent: str) -> Iterator[Fault]:
    yield from _tags(pack, influence.tags, f"{parent}/tags")
    for name, effects in (("once", influence.once), ("each_round", influence.each_round)):
        for index, effect in enumerate(effects):
            yield from _automatic_effect(effect, f"{parent}/{name}/{index}")


def _automatic_effect(effect: AnyEffect, where: str, may_ask: bool = False) -> Iterator[Fault]:
    """Check an effect that is not part of an action: it has no stack to count, and nobody to choose."""
    if effect.per is not None or effect.every > 1 or effect.who != "self":
        yield Fault(where, "`per`, `every` and `who` are for the actions of local projects")
    if isinstance(effect, GiveCards | RecoverCards):
        yield Fault(f"{where}/type", "only the action of a local project can give or recover cards")
    elif (isinstance(effect, DiscardCards) or offers_kinds(effect)) and not (may_ask and is_loss(effect)):
        yield Fault(
            where, "only the last effect of a crisis can ask here: `discard`, or `remove` of `any_resilience`"
        )
