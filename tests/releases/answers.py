"""Answers as they are recorded, and how today's may differ from them: by new members alone."""

import json
import random

_OF_THE_CONNECTION = {"connection", "content-length", "date", "keep-alive", "server", "transfer-encoding"}
_CLOSED = {"state", "options", "move", "legal_moves"}


def ask(api, request):
    """The answer to `request`, without what may change: the values of headers, and a problem's wording."""
    response = api.request(**request)
    media_type = response.headers["content-type"]
    if "ndjson" in media_type:
        body = [json.loads(line) for line in response.content.splitlines()]
    else:
        body = response.json()
    if response.is_error:
        body = body | {name: "..." for name in ("title", "detail") if name in body}
    headers = {name: True for name in response.headers if name not in _OF_THE_CONNECTION}
    return {"status": response.status_code, "media_type": media_type, "headers": headers, "body": body}


def differences(released, today, where="", closed=False):
    """Say where `today` lacks a member of `released`, has another value for it, or adds to what is closed."""
    if isinstance(released, dict) and isinstance(today, dict):
        found = [f"{where}/{name} is gone" for name in released if name not in today]
        found += [f"{where}/{name} is new" for name in today if closed and name not in released]
        for name in released:
            if name in today:
                found += differences(
                    released[name], today[name], f"{where}/{name}", closed or name in _CLOSED
                )
        return found
    if isinstance(released, list) and isinstance(today, list):
        if len(released) != len(today):
            return [f"{where} had {len(released)} items, and has {len(today)}"]
        pairs = enumerate(zip(released, today, strict=True))
        return [found for n, pair in pairs for found in differences(*pair, f"{where}/{n}", closed)]
    # To Python, True is 1 and so is 1.0. To a client in a typed language, they are not.
    same = type(released) is type(today) and released == today
    return [] if same else [f"{where} was {released!r:.200}, and is {today!r:.200}"]


def brisk(seed):
    """Choose at random, but play a card where one can be played: that keeps Solstice short."""
    luck = random.Random(seed)
    return lambda moves: luck.choice([move for move in moves if move["type"] == "play"] or moves)


def ending(game):
    """Play a game out, always in the same way, and return what does not depend on the time."""
    game.play(choose=brisk(1))
    document = game.read(reveal=True)
    return {name: document[name] for name in ("status", "version", "state", "result")}


def without_words(replayed):
    """What `treering replay --json` printed, without the sentences, which may be reworded."""
    shown = json.loads(replayed)
    for event in shown.get("events", []):
        event["text"] = bool(event["text"])
    return shown
