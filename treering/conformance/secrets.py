"""Two games that differ only in what a viewer may not see are the same game to that viewer."""

from itertools import islice
from random import Random

from treering.conformance.checks import require, require_same
from treering.conformance.sample_game import SampleGame, shown
from treering.conformance.twins import between_moves, twins_of
from treering.conformance.wrong_moves import moves_to_try, verdict
from treering.games.viewer import ALL_SEEING, SPECTATOR
from treering.table.document import shown_event


def secrets_stay_secret(game: SampleGame) -> int:
    """No secret leaks: a viewer gets the same events and documents whatever the others hold."""
    rules, compared = game.rules, 0
    for twins in twins_of(game):
        viewer, one, other = twins
        who = "a spectator" if viewer.seat is None else f"seat {viewer.seat}"
        leaks = f"tells {who} of a secret; if an event shows it on purpose, give that `reveals = True`"
        here, there = one.before, other.before
        for mine, theirs in islice(zip(one.entries, other.entries, strict=False), twins.until_revealed):
            here, there = here.after([mine]), there.after([theirs])
            events = [shown_event(mine, here, viewer, "en"), shown_event(theirs, there, viewer, "en")]
            if twins.until_revealed is not None:
                # What follows from a revealed secret may make a command longer.
                events = [event | {"commit": None} for event in events]
            require_same(events[0], events[1], f"an event {leaks}")
            require_same(rules.view(here.state, viewer), rules.view(there.state, viewer), f"`view` {leaks}")
        if twins.until_revealed is None:
            require(len(one.entries) == len(other.entries), f"the number of events {leaks}")
            document, twin = shown(here, viewer, "en"), shown(there, viewer, "en")
            for name, member in document.items():
                require_same(member, twin[name], f"the document's `{name}` {leaks}")
            require_same(rules.scores(here.state), rules.scores(there.state), f"`scores` {leaks}")
            require_same(rules.reacting(here.state), rules.reacting(there.state), f"who may react {leaks}")
            compared += here.state != there.state
    return compared


def refusals_keep_secrets(game: SampleGame) -> None:
    """A refusal tells nothing of the secrets of others."""
    rng = Random(0)
    for viewer, one, other in between_moves(game):
        if (seat := viewer.seat) is not None:
            for move in moves_to_try(game, one.after, rng):
                verdicts = verdict(one.after, seat, move), verdict(other.after, seat, move)
                require_same(*verdicts, f"the answer to {move} depends on what seat {seat} cannot see")


def secrets_are_declared(game: SampleGame) -> None:
    """A game whose events declare no `secret` hides nothing, since anyone may export it whole."""
    if not game.rules.has_secrets():
        for _, _, table in game.steps:
            views = game.rules.view(table.state, SPECTATOR), game.rules.view(table.state, ALL_SEEING)
            require_same(*views, "`view` hides what the events leak; name it in an event's `secret`")


CHECKS = (secrets_are_declared, secrets_stay_secret, refusals_keep_secrets)
