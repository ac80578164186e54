"""The examples of requests in `openapi.yaml`. A test sends each, and the server must accept it."""

import json

from treering.table.export import MEDIA_TYPE

_HUMAN, _EASY = {"type": "human"}, {"type": "ai", "level": "easy"}
_SETUP = {"kind": "photosynthesis", "options": {}, "seats": [_HUMAN, _HUMAN]}
_ENVELOPE = {"commit": 3, "time": "2026-06-01T12:00:00.000Z", "seat": None, "data": {}}
_EXPORT = [
    {"format": 1, "kind": "photosynthesis", "events": 3, "treering": "0.1.0", "view": "whole"},
    {"seq": 1, "type": "game_created"} | _ENVELOPE | {"data": _SETUP},
    {"seq": 2, "type": "game_started"} | _ENVELOPE,
    {"seq": 3, "type": "turn_started"} | _ENVELOPE | {"seat": 0, "to_move": [0]},
]

BODIES: dict[str, dict[str, object]] = {
    "NewGame": {
        "Photosynthesis against the computer": {"kind": "photosynthesis", "seats": [_HUMAN, _EASY]},
        "A public game with an open seat": {
            "kind": "photosynthesis",
            "seats": [_HUMAN | {"name": "North"}, {"type": "open"}],
            "visibility": "public",
            "tags": ["channel:42", "season-1"],
        },
        "Solstice with options and a clock": {
            "kind": "solstice",
            "seats": [_HUMAN, _EASY, _EASY],
            "options": {"target": 200, "stacking": True},
            "move_seconds": 600,
        },
        "Ten minutes each, and five seconds a turn": {
            "kind": "photosynthesis",
            "seats": [_HUMAN, _HUMAN],
            "time_bank": {"seconds": 600, "increment": 5},
        },
        "Mariposas for two people": {"kind": "mariposas", "seats": [_HUMAN, _HUMAN], "first_seat": "random"},
        "Daybreak alone": {"kind": "daybreak", "seats": [_HUMAN]},
    },
    "MoveRequest": {"A first move of Photosynthesis": {"move": {"type": "place", "cell": [3, 0]}}},
    "Precondition": {"Whatever the version": {}},
    "Nothing": {"No members": {}},
    "JoinRequest": {"A seat in a public game": {"name": "South"}},
    "ComputerSeat": {"A built-in opponent": _EASY},
    "ForkRequest": {"From the first turn": {"at": 3}},
    MEDIA_TYPE: {"A game that has just begun": "".join(json.dumps(line) + "\n" for line in _EXPORT)},
    "NewBot": {"A bot that pulls its turns": {"name": "Acorn", "kinds": ["photosynthesis"]}},
    "BotChanges": {"Let anyone seat it": {"public": True}},
    "NewPlayer": {"A player with no account elsewhere": {"name": "North"}},
    "PlayerChanges": {"Another name": {"name": "South"}},
    "NewPlayerToken": {"A second device": {"name": "Phone"}},
    "NewTournament": {
        "A round robin of two levels": {
            "kind": "photosynthesis",
            "name": "Spring cup",
            "entrants": [{"type": "ai", "level": "random"}, _EASY],
        },
        "A public ladder for bots to enter": {
            "kind": "solstice",
            "format": "ladder",
            "games_per_hour": 120,
            "visibility": "public",
            "entrants": [_EASY],
        },
    },
    "NewEntrant": {"A level, for the host": _EASY},
    "NewSecret": {"Let the server make one": {}},
    "NewFeedSubscription": {
        "Each game's end, to a listener on this machine": {
            "url": "http://127.0.0.1:9000/feed",
            "type": ["game_finished"],
        }
    },
    "NewSubscription": {"A listener on this machine, in local mode": {"url": "http://127.0.0.1:9000/events"}},
}
"""By the name of the body's schema, or else by its media type, and then by their summaries."""

PATH_PARAMETERS: dict[str, object] = {
    "kind": "mariposas",
    "pack_id": "monarch-1",
    "seat": 1,
    "entrant_id": "easy",
}
"""An id has no example, since only the server can give one."""
