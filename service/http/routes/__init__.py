"""Every route, in the order of the API reference."""

from service.http.routes import copies, events, games, kinds, moves, operations, table

ENDPOINTS = [
    endpoint
    for module in (kinds, games, moves, events, table, copies, operations)
    for endpoint in module.route.endpoints
]
