"""The short texts that a model reads. They use the server's own words, so they fit any game that it hosts."""

import json
import math
import re
from collections.abc import Sequence

from treering.wire import Document, Event, Json

MOVES_A_PAGE = 60
MOST_EVENTS = 25
MOST_MISTAKES = 10

_MARKER = re.compile(r"<(?=\W*game_data)", re.IGNORECASE)


def as_data(lines: Sequence[str], seats: Sequence[Json] = ()) -> str:
    """Mark text that other people had a hand in. Their names are quoted, and nothing can close the block."""
    text = "\n".join(lines)
    if labels := sorted((seat["label"] for seat in seats if seat["name"]), key=len, reverse=True):
        names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, labels))})(?!\w)")
        text = names.sub(lambda found: json.dumps(found[0], ensure_ascii=False), text)
    return f"<game_data>\n{_MARKER.sub('‹', text)}\n</game_data>"


def has_ended(game: Document) -> bool:
    return game["status"] in ("finished", "aborted")


def kind_line(kind: Json) -> str:
    least, most = kind["seats"]["min"], kind["seats"]["max"]
    seats = f"{least} to {most} seats" if least < most else f"{least} seats"
    return f"{kind['kind']}: {seats}{', co-operative' if kind['cooperative'] else ''}"


def rules(kind: Json) -> str:
    options = f"Options, at their defaults: {json.dumps(kind['options'])}" if kind["options"] else ""
    return "\n\n".join(filter(None, [kind_line(kind), kind["rules"], options]))


def position(game: Document, events: Sequence[Event], page: int = 1) -> str:
    """What has happened, the table, the numbered moves, and what to do next."""
    you = game["you"]
    assert you is not None, "the game was read with a seat's token"
    lines = [
        f"seat {s['seat']}: {s['label'] if s['name'] else 'no name'}, {s['type']}" for s in game["seats"]
    ]
    if events:
        lines += ["", "Latest events:", *(event["text"] for event in events)]
    lines += ["", game["text"]]
    moves = list(enumerate(you["move_texts"], 1))
    if moves:
        lines += ["", "Your moves:"]
        lines += [f"{n}. {text}" for n, text in moves[(page - 1) * MOVES_A_PAGE : page * MOVES_A_PAGE]]
    parts = [
        f"Game {game['id']} of {game['kind']}. You are seat {you['seat']}.",
        as_data(lines, game["seats"]),
    ]
    if (pages := pages_of(game)) > 1:
        parts.append(f"This is page {page} of {pages} of your {len(moves)} moves; look takes a page.")
    return "\n".join([*parts, _advice(game, game["seats"][you["seat"]]["deadline"])])


def pages_of(game: Document) -> int:
    return max(math.ceil(len(game["you"]["legal_moves"] if game["you"] else ()) / MOVES_A_PAGE), 1)


def _advice(game: Document, deadline: str | None) -> str:
    you = game["you"]
    if has_ended(game):
        return "The game is over. Call read_analysis to see where it was won and lost."
    if you and you["decision"]:
        by_when = f" before {deadline}" if deadline else ""
        return f"It is your turn. Call play with the number of a move{by_when}."
    if you and you["legal_moves"]:
        return "It is not your turn, but you may make one of those moves. Call play, or else wait_for_turn."
    return "It is not your turn. Call wait_for_turn."


def analysis(found: Json, game: Document) -> str:
    """Each seat's record, and the costliest mistakes of the model's own."""
    if found["status"] == "pending":
        return f"The analysis is {found['progress']:.0%} done. Call read_analysis again."
    if found["status"] != "ready":
        return "The analysis failed. Call read_analysis to have it tried again."
    seat = game["you"]["seat"] if game["you"] else None
    unit = "points of the final margin" if found["unit"] == "points" else "points of the chance of winning"
    summary = [
        f"Seat {one['seat']}{' (you)' if one['seat'] == seat else ''}: mean loss {one['mean_loss']:g}, "
        f"mistakes {one['mistakes']}, blunders {one['blunders']}"
        for one in found["seats"]
    ]
    wrong = [m for m in found["moves"] if m["seat"] == seat and m["verdict"] in ("mistake", "blunder")]
    worst = [
        f"Event {move['seq']}, a {move['verdict']} costing {move['loss']:g}: {move['text']} "
        f"(better: {move['best_text']})"
        for move in sorted(wrong, key=lambda move: -move["loss"])[:MOST_MISTAKES]
    ]
    mistakes = ["Your costliest moves:", as_data(worst, game["seats"])] if worst else ["You made no mistake."]
    return "\n".join([f"Losses are in {unit}.", *summary, *mistakes])
