"""Every route, in the order of the API reference. A new module of routes must be added to `_MODULES`."""

from service.http.routes import (
    analysis,
    bots,
    copies,
    events,
    feed,
    games,
    hints,
    kinds,
    moves,
    operations,
    pausing,
    players,
    search,
    subscriptions,
    table,
    tournaments,
)

_MODULES = (
    kinds,
    games,
    search,
    moves,
    hints,
    events,
    table,
    pausing,
    copies,
    analysis,
    players,
    bots,
    tournaments,
    subscriptions,
    feed,
    operations,
)

ENDPOINTS = [endpoint for module in _MODULES for endpoint in module.route.endpoints]
