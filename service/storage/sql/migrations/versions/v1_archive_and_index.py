"""Create the archive and the index."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, Text

from service.tokens import new_id

revision = "1"
down_revision = None

_ID = String(20).with_variant(String(20, collation="C"), "postgresql")


def upgrade() -> None:
    state = op.create_table(
        "treering_state", Column("id", _ID, primary_key=True), Column("position", BigInteger, nullable=False)
    )
    op.bulk_insert(state, [{"id": new_id(), "position": 0}])

    op.create_table(
        "treering_games",
        Column("id", _ID, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("visibility", Text, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("ended_at", BigInteger),
        Column("ended_position", BigInteger),
        Column("entry", Text, nullable=False),
    )
    op.create_index("treering_games_by_time", "treering_games", ["created_at", "id"])
    for column in ("visibility", "status", "kind"):
        op.create_index(f"treering_games_by_{column}", "treering_games", [column, "created_at", "id"])
    op.create_index("treering_games_by_end", "treering_games", ["ended_at"])
    op.create_index("treering_games_by_position", "treering_games", ["ended_position"])

    op.create_table(
        "treering_terms",
        Column("term", LargeBinary, primary_key=True),
        Column("created_at", BigInteger, primary_key=True),
        Column("game_id", _ID, primary_key=True),
        Column("ended_position", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("treering_terms_by_game", "treering_terms", ["game_id"])
    op.create_index("treering_terms_by_position", "treering_terms", ["term", "ended_position"])

    op.create_table(
        "treering_archived_games",
        Column("id", _ID, primary_key=True),
        Column("length", Integer, nullable=False),
        Column("record", LargeBinary, nullable=False),
    )
    op.create_table(
        "treering_archived_pages",
        Column("game_id", _ID, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("events", LargeBinary, nullable=False),
        Column("snapshots", LargeBinary, nullable=False),
    )
