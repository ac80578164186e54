"""A chat front end, with the terminal standing in for the chat. It stores nothing of its own.

    export TREERING_ADMIN_KEY=$(cat ~/.local/share/treering/admin.key)
    python examples/chat.py

Type a channel, a user and a command on each line, such as `#lounge north new photosynthesis south`.
Users are `external_id`s, channels are tags, and alerts come from the feed.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from treering import Client, Problem, RemotePlayer

HELP = "Write `#channel user command`: new KIND USER|LEVEL..., accept, decline, look, play N or games."
LEVELS = ("random", "easy", "medium", "hard")
APP_TAG = "chat"


def say(channel: str, text: str) -> None:
    """Replace this to post to a real chat."""
    print(f"{channel} {text}\n", end="", flush=True)


@contextmanager
def signed_in(client: Client, user: str) -> Iterator[RemotePlayer]:
    """Act as a user, with a token that lasts for one message. The first sign-in makes their player."""
    answer = client.create_player(user, external_id=f"chat:{user}")
    player = client.player(answer["id"], answer["token"])
    try:
        yield player
    finally:
        player.end_token(answer["token_id"])


def seat_for(client: Client, opponent: str) -> dict[str, str]:
    if opponent in LEVELS:
        return {"type": "ai", "level": opponent}
    with signed_in(client, opponent) as player:
        return {"type": "open", "player": player.id}


def reply(client: Client, player: RemotePlayer, channel: str, words: list[str]) -> str:
    owed = player.turns(text="en")
    turns = [turn["data"] for turn in owed["turns"] if channel in turn["data"]["game"]["tags"]]
    challenges = [player.game(game["id"]) for game in owed["challenges"] if channel in game["tags"]]
    match words:
        case ["new", kind, *opponents]:
            seats = [{"type": "human", "player": player.id}, *(seat_for(client, one) for one in opponents)]
            game = client.create_game(kind, seats, visibility="private", tags=[APP_TAG, channel])["game"]
            waiting = [f"@{seat['label']}" for seat in game["seats"] if seat["type"] == "open"]
            return f"{', '.join(waiting)}: accept or decline?" if waiting else "The game is on."
        case ["accept" | "decline"] if not challenges:
            return "Nobody has challenged you here."
        case ["accept"]:
            challenges[0].join()
            return "You are in."
        case ["decline"]:
            challenges[0].leave()
            return "The challenge is off."
        case ["look"] | ["play", _] if not turns:
            return "It is not your turn in any game here."
        case ["look"]:  # This shows the player's hand, so a real chat would send it to them alone.
            moves = enumerate(turns[0]["game"]["you"]["move_texts"], 1)
            return "\n".join([turns[0]["game"]["text"], *(f"{number}. {text}" for number, text in moves)])
        case ["play", number]:
            you = turns[0]["game"]["you"]
            chosen = {str(n): move for n, move in enumerate(you["legal_moves"], 1)}.get(number)
            if chosen is None:
                return f"Choose a move from 1 to {len(you['legal_moves'])}; `look` lists them."
            played = player.game(turns[0]["game"]["id"]).play(chosen, decision=you["decision"], text="en")
            return " ".join(event["text"] for event in played["events"])
        case ["games"]:
            return "\n".join(map(summary, player.games(tags=[channel]))) or "You have no games here."
    return HELP


def summary(game: dict[str, Any]) -> str:
    return f"{game['kind']}, {game['status']}: {', '.join(seat['label'] for seat in game['seats'])}"


def send_alerts(client: Client, after: str) -> None:
    for page in client.feed(tags=[APP_TAG], types=["asked", "game_finished"]).follow(after):
        for change in page["changes"]:
            channel = change["tags"][-1]
            try:
                game = client.game(change["game_id"]).get(at=change["version"])
            except Problem:  # It has been deleted since.
                continue
            labels = [seat["label"] for seat in game["seats"]]
            for asked in change["asked"]:
                if asked["player"]:
                    say(channel, f"@{labels[asked['seat']]}: it is your turn in {game['kind']}.")
            if result := game["result"]:
                say(channel, f"Won by {', '.join(labels[seat] for seat in result['winners']) or 'nobody'}.")


def main() -> None:
    url = os.environ.get("TREERING_SERVER", "http://127.0.0.1:8000")
    client = Client(url, api_key=os.environ["TREERING_ADMIN_KEY"], patience=3600)
    threading.Thread(
        target=send_alerts, args=[client, client.feed().page("now")["next"]], daemon=True
    ).start()
    print(HELP, flush=True)
    for line in sys.stdin:
        match line.split():
            case [channel, user, *words] if channel.startswith("#"):
                try:
                    with signed_in(client, user) as player:
                        say(channel, reply(client, player, channel, words))
                except Problem as problem:
                    say(channel, f"@{user}: {problem}")
            case _:
                print(HELP, flush=True)


if __name__ == "__main__":
    main()
