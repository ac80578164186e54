"""Treering as a library: the rules of its games, and a client for its server.

The names in `__all__` are public, as are `treering.sdk` and `treering.pettingzoo`. The other modules under
this package are not, and may change in any release.
"""

from treering.version import __version__

TYPE_CHECKING = False  # Type checkers take it as true. Importing `typing` would cost more than all the rest.
if TYPE_CHECKING:
    from treering.client.client import Client
    from treering.client.problems import Problem, Unreachable
    from treering.client.remote_bot import RemoteBot
    from treering.client.remote_feed import RemoteFeed
    from treering.client.remote_game import RemoteGame
    from treering.client.remote_player import RemotePlayer
    from treering.client.remote_tournament import RemoteTournament
    from treering.games.refusals import Refusal
    from treering.offline.bulk import read_games
    from treering.offline.game import Game, kinds
    from treering.wire import Document, Event, Move, Result, Turn

__all__ = [
    "Client",
    "Document",
    "Event",
    "Game",
    "Move",
    "Problem",
    "Refusal",
    "RemoteBot",
    "RemoteFeed",
    "RemoteGame",
    "RemotePlayer",
    "RemoteTournament",
    "Result",
    "Turn",
    "Unreachable",
    "__version__",
    "kinds",
    "read_games",
]

if not TYPE_CHECKING:
    # Each name is loaded on first use, so that self-play never waits for httpx.
    _MODULES = {
        "client.client": ["Client"],
        "client.problems": ["Problem", "Unreachable"],
        "client.remote_bot": ["RemoteBot"],
        "client.remote_feed": ["RemoteFeed"],
        "client.remote_game": ["RemoteGame"],
        "client.remote_player": ["RemotePlayer"],
        "client.remote_tournament": ["RemoteTournament"],
        "games.refusals": ["Refusal"],
        "offline.bulk": ["read_games"],
        "offline.game": ["Game", "kinds"],
        "wire": ["Document", "Event", "Move", "Result", "Turn"],
    }

    def __getattr__(name):
        from importlib import import_module

        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        if name == "pettingzoo":
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
