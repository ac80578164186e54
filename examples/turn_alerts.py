"""Tell each person when it is their turn, in every game of a server, by following its feed.

    export TREERING_ADMIN_KEY=$(cat ~/.local/share/treering/admin.key)
    python examples/turn_alerts.py

It prints each alert. Replace `alert` to send an email or a chat message. The cursor is kept in a file, so
after a stop the program carries on where it was.
"""

import os
from pathlib import Path
from typing import Any

from treering import Client, Problem

CURSOR = Path("turn_alerts.cursor")


def alert(name: str, game: dict[str, Any], deadline: str | None) -> None:
    hurry = f", until {deadline}" if deadline else ""
    print(f"{name}: it is your turn in {game['kind']} game {game['id']}{hurry}", flush=True)


def handle(client: Client, change: dict[str, Any]) -> None:
    try:
        game = dict[str, Any](client.game(change["game_id"]).get())
    except Problem as problem:
        if problem.code in ("not_found", "invalid_log"):  # It has been deleted since, or is damaged.
            return
        raise
    for asked in change["asked"]:
        seat = game["seats"][asked["seat"]]
        # A turn that has been played by now needs no alert.
        if seat["type"] == "human" and not seat["resigned"] and asked["seat"] in game["to_move"]:
            alert(seat["label"], game, seat["deadline"])


def follow(client: Client, after: str) -> None:
    for page in client.feed(types=["asked"]).follow(after):
        for change in page["changes"]:
            handle(client, change)
        draft = CURSOR.with_suffix(".new")
        draft.write_text(page["next"])
        draft.replace(CURSOR)


def main() -> None:
    url = os.environ.get("TREERING_SERVER", "http://127.0.0.1:8000")
    after = CURSOR.read_text() if CURSOR.exists() else "now"
    with Client(url, api_key=os.environ["TREERING_ADMIN_KEY"], patience=3600) as client:
        while True:
            try:
                follow(client, after)
            except Problem as problem:
                if problem.code != "cursor_expired":
                    raise
                print("Some turns were missed. Carrying on from now.", flush=True)
                after = "now"


if __name__ == "__main__":
    main()
