"""The tables. A change here needs a migration in `migrations/versions/`, and a new `REVISION`."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, String, Table, Text

REVISION = "1"

# PostgreSQL would otherwise order ids by a language's rules, and so differently from Redis.
_ID = String(20).with_variant(String(20, collation="C"), "postgresql")

metadata = MetaData()

schema = Table("treering_schema", MetaData(), Column("version_num", String(32)))
"""Alembic's own table."""

state = Table(
    "treering_state",
    metadata,
    Column("id", _ID, primary_key=True),
    Column("position", BigInteger, nullable=False),
)
"""One row: the database's id, and a number that each commit raises."""

games = Table(
    "treering_games",
    metadata,
    Column("id", _ID, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("ended_position", BigInteger),
    Column("entry", Text, nullable=False),
    Index("treering_games_by_time", "created_at", "id"),
    Index("treering_games_by_visibility", "visibility", "created_at", "id"),
    Index("treering_games_by_status", "status", "created_at", "id"),
    Index("treering_games_by_kind", "kind", "created_at", "id"),
    Index("treering_games_by_end", "ended_at"),
    Index("treering_games_by_position", "ended_position"),
)
"""The index of every game. `ended_position` is the order in which they were indexed as ended."""

terms = Table(
    "treering_terms",
    metadata,
    # Bytes, since a tag may hold a NUL, which PostgreSQL's text cannot.
    Column("term", LargeBinary, primary_key=True),
    Column("created_at", BigInteger, primary_key=True),
    Column("game_id", _ID, primary_key=True),
    Column("ended_position", BigInteger),
    Index("treering_terms_by_game", "game_id"),
    Index("treering_terms_by_position", "term", "ended_position"),
    sqlite_with_rowid=False,
)
"""A row for each tag of a game, and for each of its bots and the like."""

archived_games = Table(
    "treering_archived_games",
    metadata,
    Column("id", _ID, primary_key=True),
    Column("length", Integer, nullable=False),
    Column("record", LargeBinary, nullable=False),
)

archived_pages = Table(
    "treering_archived_pages",
    metadata,
    Column("game_id", _ID, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("events", LargeBinary, nullable=False),
    Column("snapshots", LargeBinary, nullable=False),
)
