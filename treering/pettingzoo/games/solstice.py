"""Solstice in numbers. `docs/encodings.md` describes each field."""

from collections.abc import Iterator

from treering.games.solstice.cards import CARDS, COPIES, DECK, PENALTY, SEASONS, worth
from treering.games.solstice.legality import PLAYS
from treering.games.solstice.moves import AnyMove, Call, Catch, ChooseSeason, Draw, Keep
from treering.games.solstice.rules import Solstice
from treering.games.solstice.view import View
from treering.pettingzoo.encodings import Encoding, Field, Record, count_into, numbered, starting_at

_CARD, _SEASON = numbered(CARDS), numbered(SEASONS)


class SolsticeEncoding(Encoding[Solstice, View]):
    version = 0

    def _fields(self) -> list[Field]:
        seats, cards, copies = (self.seats,), (len(CARDS),), max(COPIES.values())
        return [
            Field("hand", cards, copies),
            Field("top", cards),
            Field("drawn", cards),
            Field("discards", cards, copies),
            Field("season", (len(SEASONS),)),
            Field("reversed"),
            Field("has_drawn"),
            Field("pending_draw", (), sum(PENALTY[card] for card in DECK)),
            Field("draw_pile", (), len(DECK)),
            Field("cards", seats, len(DECK)),
            Field("score", seats, self._rules.options.target + worth(DECK)),
            Field("called", seats),
            Field("can_be_caught", seats),
            Field("turn", seats),
        ]

    def _write(self, view: View, seat: int, record: Record) -> None:
        players, discards = starting_at(seat, view.players), record["discards"]
        count_into(record["hand"], _CARD, players[0].hand or ())
        count_into(record["top"], _CARD, [view.top])
        count_into(record["drawn"], _CARD, [view.drawn])
        for card, copies in view.discards.items():
            discards[_CARD[card]] = copies
        count_into(record["season"], _SEASON, [view.season])
        record["reversed"], record["has_drawn"] = view.direction == -1, view.has_drawn
        record["pending_draw"], record["draw_pile"] = view.pending_draw, view.draw_pile
        record["cards"] = [player.cards for player in players]
        record["score"] = [player.score for player in players]
        record["called"] = [player.called for player in players]
        record["can_be_caught"] = [player.can_be_caught for player in players]
        self._mark_seat(record["turn"], view.turn, seat)

    def _all_moves(self, seat: int) -> Iterator[AnyMove]:
        yield from (play for card in CARDS for play in PLAYS[card])
        yield from (Draw(), Keep())
        yield from map(ChooseSeason, SEASONS)
        yield Call()
        yield from map(Catch, self._others(seat))
