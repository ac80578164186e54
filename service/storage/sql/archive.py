"""The rows of the games that have ended. `archived_game.py` packs and unpacks them."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, and_, bindparam, delete, insert, select, update

from service.storage.archived_game import PAGE_EVENTS, GameRow, PageRow
from service.storage.sql.tables import archived_games as games
from service.storage.sql.tables import archived_pages as pages

_PAGE_COLUMNS = (pages.c.number, pages.c.events, pages.c.snapshots)
_THE_PAGE = and_(pages.c.game_id == bindparam("game"), pages.c.number == bindparam("page"))
_PAGE = select(*_PAGE_COLUMNS).where(_THE_PAGE)
_GAME_WITH_PAGE = (
    select(games, *_PAGE_COLUMNS)
    .select_from(games.outerjoin(pages, _THE_PAGE))
    .where(games.c.id == bindparam("game"))
)


class ArchiveTables:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def game(self, game_id: str, page_with: int) -> tuple[GameRow, PageRow | None] | None:
        """Return a game's row, and the page that holds event `page_with`."""
        page = min((page_with - 1) // PAGE_EVENTS, 1 << 30)
        row = self._connection.execute(_GAME_WITH_PAGE, {"game": game_id, "page": page}).first()
        if row is None:
            return None
        return GameRow(*row[:3]), None if row.number is None else PageRow(*row[3:])

    def page(self, game_id: str, number: int) -> PageRow | None:
        row = self._connection.execute(_PAGE, {"game": game_id, "page": number}).first()
        return PageRow(*row) if row else None

    def ids(self, after: str, limit: int) -> list[str]:
        found = select(games.c.id).where(games.c.id > after).order_by(games.c.id).limit(limit)
        return list(self._connection.scalars(found))

    def held(self, game_ids: Collection[str]) -> set[str]:
        return set(self._connection.scalars(select(games.c.id).where(games.c.id.in_(game_ids))))

    def put(self, packed: Sequence[tuple[GameRow, Sequence[PageRow]]]) -> None:
        """Store games, each in place of any rows that it has."""
        if not packed:
            return
        self.remove([game.id for game, _ in packed])
        self._connection.execute(insert(games), [game._asdict() for game, _ in packed])
        rows = [{"game_id": game.id, **page._asdict()} for game, own in packed for page in own]
        self._connection.execute(insert(pages), rows)

    def replace_snapshots(self, game_id: str, by_page: Mapping[int, bytes]) -> None:
        for number, snapshots in by_page.items():
            self._connection.execute(
                update(pages).where(_THE_PAGE, pages.c.snapshots != snapshots).values(snapshots=snapshots),
                {"game": game_id, "page": number},
            )

    def remove(self, game_ids: Collection[str]) -> None:
        if game_ids:
            self._connection.execute(delete(pages).where(pages.c.game_id.in_(game_ids)))
            self._connection.execute(delete(games).where(games.c.id.in_(game_ids)))
