"""Saying why a plugin's game cannot be loaded: the plugin is missing, or it has been edited."""

import msgspec

from service.storage.dump import DamagedData
from service.storage.log_records import StoredEvent
from treering.games import KINDS
from treering.games.refusals import InvalidRequest, Reason, RulesChanged
from treering.table.events import GameCreated
from treering.table.log import from_json


def kind_in(first: StoredEvent | None) -> str | None:
    """Return the kind that a log's first event names, which needs no rules. None if it cannot be read."""
    try:
        event = first and from_json(msgspec.json.decode(first.json), None, first.format).event
    except (msgspec.DecodeError, InvalidRequest, KeyError):
        return None
    return event.kind if isinstance(event, GameCreated) else None


def plugin_fault(kind: str | None, cause: Exception) -> Reason | None:
    """Return what a plugin has to do with a failure to fold, or None if the game is not a plugin's."""
    if kind is None or kind in KINDS.built_in:
        return None
    if kind not in KINDS:
        return Reason(
            f"it is a game of {kind}, whose plugin is not installed here",
            fr="c’est une partie de {kind}, dont le module n’est pas installé ici",
            kind=kind,
        )
    # The message of any other exception could give away a secret.
    sign = cause if isinstance(cause, DamagedData) else f"they raise {type(cause).__name__}"
    return Reason(
        cause.detail
        if isinstance(cause, RulesChanged)
        else f"the rules of {kind} do not fit its log, and may have changed since it was played: {sign}",
        fr="les règles de {kind} ont changé depuis cette partie",
        kind=kind,
    )
