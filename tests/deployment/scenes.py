"""Steps that every topology must get through."""

from tests.harness.api import HUMAN, ai, ok
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until


def use_every_queue(api):
    """A thinker, a chore and a call each move once, and a stream hears of it all."""
    with Hook() as hook:
        game = api.create(seats=[ai("hard"), ai(), hook.register(api).seat(), HUMAN])
        with game.stream() as frames:
            assert any(frame.data.get("to_move") == [3] for frame in frames if frame.id)
        ok(game.post("/abort", "host"))


def once_it_answers(ask):
    """The first answer that is not 503."""

    def answered():
        answer = ask()
        return answer.status_code != 503 and [answer]

    return wait_until(answered, 90, interval=0.2)[0]


def place(game, seat, cell, key=None):
    return game.move(seat, {"type": "place", "cell": cell}, key=key)
