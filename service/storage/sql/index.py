"""The index of games, for search and for the bulk export. It can be remade from the games themselves."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import BigInteger, Connection, Select, Table, delete, exists, insert, literal, select, tuple_

from service.storage.index_records import GameFilter, IndexRow, Position
from service.storage.sql.tables import games, terms


class IndexTables:
    def __init__(self, connection: Connection, next_position: Callable[[], int]) -> None:
        self._connection = connection
        self._next_position = next_position

    def put(self, rows: Sequence[IndexRow]) -> None:
        """Index games afresh. One that was already indexed as ended keeps its place in that order."""
        if not rows:
            return
        ids = [row.id for row in rows]
        known = select(games.c.id, games.c.ended_position).where(games.c.id.in_(ids))
        earlier: dict[str, int | None] = {
            row.id: row.ended_position for row in self._connection.execute(known)
        }
        self.remove(earlier)
        game_rows, term_rows = [], []
        for row in rows:
            position = None if row.ended_at is None else earlier.get(row.id) or self._next_position()
            columns: dict[str, Any] = row._asdict() | {"ended_position": position}
            shared = {"game_id": row.id, "created_at": row.created_at, "ended_position": position}
            term_rows += [{"term": term.encode(), **shared} for term in columns.pop("terms")]
            game_rows.append(columns)
        self._connection.execute(insert(games), game_rows)
        if term_rows:
            self._connection.execute(insert(terms), term_rows)

    def remove(self, game_ids: Collection[str]) -> None:
        if game_ids:
            self._connection.execute(delete(terms).where(terms.c.game_id.in_(list(game_ids))))
            self._connection.execute(delete(games).where(games.c.id.in_(list(game_ids))))

    def newest_first(
        self, wanted: GameFilter, after: Position | None, limit: int
    ) -> list[tuple[Position, str]]:
        """Return the position and the entry of each game that passes the filter."""
        query, ordered = _filtered(wanted)
        order = (ordered.c.created_at, ordered.c.game_id if wanted.terms else games.c.id)
        if after:
            query = query.where(
                tuple_(*order) < tuple_(literal(after.created_at, BigInteger), literal(after.id))
            )
        found = self._connection.execute(query.order_by(*(column.desc() for column in order)).limit(limit))
        return [(Position(row.created_at, row.id), row.entry) for row in found]

    def ended_between(
        self, wanted: GameFilter, after: int, upto: int, limit: int
    ) -> list[tuple[int, str, str]]:
        """Return the position, id and entry of games that were indexed as ended in `after < n <= upto`."""
        query, ordered = _filtered(wanted, by_time=False)
        position = ordered.c.ended_position
        found = self._connection.execute(
            query.where(position > after, position <= upto).order_by(position).limit(limit)
        )
        return [(row.ended_position, row.id, row.entry) for row in found]

    def ended_before(self, time: int, limit: int) -> list[str]:
        oldest = select(games.c.id).where(games.c.ended_at < time).order_by(games.c.ended_at).limit(limit)
        return list(self._connection.scalars(oldest))

    def statuses(self, game_ids: Collection[str]) -> dict[str, str]:
        found = self._connection.execute(select(games.c.id, games.c.status).where(games.c.id.in_(game_ids)))
        return {row.id: row.status for row in found}

    def ids(self, after: str, limit: int) -> list[str]:
        found = select(games.c.id).where(games.c.id > after).order_by(games.c.id).limit(limit)
        return list(self._connection.scalars(found))


def _filtered(wanted: GameFilter, *, by_time: bool = True) -> tuple[Select[*tuple[Any, ...]], Table]:
    """Return the query for a filter, and the table whose index gives its order.

    SQLite keeps no statistics here, and would take the index of any column that is compared for equality.
    So a column whose index is not wanted is compared as an expression.
    """
    query: Select[*tuple[Any, ...]] = select(
        games.c.id, games.c.created_at, games.c.ended_position, games.c.entry
    )
    ordered = terms if wanted.terms else games
    if wanted.terms:
        query = query.join_from(terms, games, games.c.id == terms.c.game_id)
        query = query.where(terms.c.term == wanted.terms[0].encode())
    for term in wanted.terms[1:]:
        also = terms.alias()
        same_game = (also.c.created_at == games.c.created_at, also.c.game_id == games.c.id)
        query = query.where(exists().where(also.c.term == term.encode(), *same_game))

    live = wanted.status in ("waiting", "running")
    equal = {
        "visibility": "public" if wanted.public_only else None,
        "kind": wanted.kind,
        "status": wanted.status,
    }
    given = {name: value for name, value in equal.items() if value}
    indexed = None if wanted.terms or not by_time else "status" if live else next(iter(given), None)
    for name, value in given.items():
        query = query.where((games.c[name] if name == indexed else games.c[name].concat("")) == value)
    if wanted.ended_only:
        query = query.where((games.c.ended_at + 0).is_not(None))
    if wanted.rated is not None:
        query = query.where(games.c.rated == wanted.rated)
    created_at = ordered.c.created_at if by_time else ordered.c.created_at + 0
    if wanted.since is not None:
        query = query.where(created_at >= wanted.since)
    if wanted.until is not None:
        query = query.where(created_at < wanted.until)
    return query, ordered
