"""From a checked request for a tournament to its settings and its first events."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec

from schemas.tournaments import GAMES_PER_HOUR, MOST_GAMES
from service.bots.registry import Bots
from service.clock import now
from service.tournaments import records as r
from service.tournaments.state import State, Tournament
from treering.games.protocol import AnyRules
from treering.games.refusals import Fault, InvalidRequest
from treering.table.setup import rules_named, settled_options

Body = Mapping[str, Any]


def setup_of(body: Body, tournament_id: str, host: str) -> r.Setup:
    rules, is_ladder = rules_named(body["kind"]), body["format"] == "ladder"
    seats = body.get("seats", rules.seat_counts[0])
    _check_settings(body, rules, seats)
    return r.Setup(
        id=tournament_id,
        created_at=now(),
        kind=rules.kind,
        name=body.get("name"),
        format=body["format"],
        seats=seats,
        cooperative=rules.cooperative,
        rounds=None if is_ladder else body.get("rounds", 1),
        games_per_hour=body.get("games_per_hour", GAMES_PER_HOUR) if is_ladder else None,
        concurrency=body["concurrency"],
        options=msgspec.Raw(msgspec.json.encode(body.get("options", {}))),
        move_seconds=body.get("move_seconds"),
        visibility=body["visibility"],
        tags=tuple(dict.fromkeys(body.get("tags", ()))),
        rated=body["rated"],
        host=host,
        salt=secrets.token_hex(16),
    )


def opening(setup: r.Setup, body: Body, bots: Bots) -> list[r.Event]:
    entrants: dict[str, r.EntrantAdded] = {}
    for number, asked in enumerate(body.get("entrants", ())):
        try:
            added = invited_entrant(asked, setup.kind, bots)
        except InvalidRequest as refusal:
            raise refusal.under(f"/entrants/{number}") from None
        if entrants.setdefault(added.entrant, added) is not added:
            first = list(entrants).index(added.entrant)
            raise InvalidRequest(
                Fault(f"/entrants/{number}", f"this is entrant {first} again; enter each once")
            )
    events: list[r.Event] = [r.TournamentCreated(), *entrants.values()]
    if setup.format != "ladder":
        _check_schedule(setup, events)
    return events


def invited_entrant(asked: Body, kind: str, bots: Bots) -> r.EntrantAdded:
    """Return the event that enters a level or a bot. An invite is checked here, and goes no further."""
    if asked["type"] == "ai":
        return r.EntrantAdded(f"ai:{asked['level']}", asked["level"])
    bot = bots.invited(asked["bot"], asked.get("invite"), kind)
    return r.EntrantAdded(f"bot:{bot.id}", bot.name, invited=True)


def _check_settings(body: Body, rules: type[AnyRules], seats: int) -> None:
    options = settled_options(rules, seats, body.get("options", {}))
    rated, is_ladder = body["rated"], body["format"] == "ladder"
    own_options = rated and options != settled_options(rules, seats, {})
    checks = [
        ("/rounds", "a ladder has no end, so it has no rounds", is_ladder and "rounds" in body),
        ("/games_per_hour", "only a ladder has a pace", not is_ladder and "games_per_hour" in body),
        ("/rated", "a rated game must be competitive", rated and rules.cooperative),
        ("/move_seconds", "a rated game has the default clocks", rated and body.get("move_seconds")),
        ("/options", "a rated game has the default options", own_options),
    ]
    if faults := [Fault(where, why) for where, why, broken in checks if broken]:
        raise InvalidRequest(*faults)


def _check_schedule(setup: r.Setup, events: list[r.Event]) -> None:
    tournament = Tournament(setup, State())
    for event in events:
        tournament.apply(event, setup.created_at)
    count, fewest = len(tournament.state.entrants), 1 if setup.cooperative else setup.seats
    if count < fewest:
        raise InvalidRequest(Fault("/entrants", f"too few entrants: it needs {fewest}, and has {count}"))
    total = tournament.schedule().total
    if total > MOST_GAMES:
        where = "/entrants" if total // (setup.rounds or 1) > MOST_GAMES else "/rounds"
        raise InvalidRequest(Fault(where, f"the schedule has {total:,} games, and may have {MOST_GAMES:,}"))
