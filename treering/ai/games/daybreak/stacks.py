"""What a seat's stacks will yield in later rounds, and what a change to one would add."""

from collections.abc import Hashable, Mapping

from treering.ai.games.daybreak.lore import Engine, Lore
from treering.ai.games.daybreak.prices import Prices
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.names import EMISSIONS, RESILIENCES, STACKS, CardId, Cards
from treering.games.daybreak.state import State

_AMPLE_RESILIENCE = 7


class Stacks:
    def __init__(self, lore: Lore, state: State, seat: int, prices: Prices) -> None:
        self.lore, self.prices, self.uses = lore, prices, state.uses
        player, bonus = state.players[seat], bonus_tags(lore.box, state, seat)
        self.tops = [stack[0] for stack in player.stacks]
        self.tags = [lore.box.tags_of(stack, bonus) for stack in player.stacks]
        self.rounds = lore.weights.patience * prices.horizon
        self.ripening = lore.weights.ripening * prices.horizon
        self.promise = lore.weights.promise * min(prices.horizon / 2, 1)

        stock = prices.stock
        emissions = sum([stock[kind] for kind in EMISSIONS])
        self.fuel: dict[str, float] = dict(stock)
        self.fuel["any_emission"] = emissions
        self.fuel["communities_in_crisis"] += 1.5 * prices.horizon
        self.fuel["any_resilience"] = _AMPLE_RESILIENCE - sum([stock[kind] for kind in RESILIENCES])
        self.fuel["clean_energy"] = (
            stock["demand"] - stock["clean_energy"] + prices.growth * prices.horizon + 0.5 * emissions
        )
        self.claims: list[dict[str | None, float]] = [{} for _ in self.tops]
        """By stack: how much of each fuel the other stacks are likely to burn."""
        for number, top in enumerate(self.tops):
            engine = lore.engines[top]
            if engine.fuel and not _missing(engine, self.tags[number]):
                first = engine.steps[0]
                amount = first.amount * (
                    self.tags[number].get(first.per, 0) / first.every if first.per else 1
                )
                burnt = (
                    min(amount * engine.limit * self.rounds, self.fuel[engine.fuel]) * lore.weights.rivalry
                )
                for other, claims in enumerate(self.claims):
                    if other != number:
                        claims[engine.fuel] = claims.get(engine.fuel, 0) + burnt

    def later(self, number: int, card: CardId, tags: Mapping[str, int], uses_now: int = 0) -> float:
        """What `card` would yield beyond its cost in later rounds, on top of this stack with these tags."""
        if not self.rounds:
            return 0.0
        prices, engine = self.prices, self.lore.engines[card]
        later, gain, uses = prices.later, 0.0, engine.limit * self.rounds
        fuel = engine.fuel
        for down, up, base, per, every, who in engine.steps:
            amount: float = base
            if per:
                count = tags.get(per, 0)
                amount *= ((count // every + count / every) / 2) + self.ripening / every
            if fuel:
                left = self.fuel[fuel] - self.claims[number].get(fuel, 0) - uses_now * amount
                if left <= 0 or not amount:
                    return 0.0
                amount = min(amount, left)
                uses, fuel = min(uses, left / amount), None
            elif down:
                amount = min(amount, self.fuel.get(down, amount) / (uses + uses_now))
            worth = (later[up] if up else 0) - (later[down] if down else 0)
            gain += amount * worth * (prices.seats if who == "all" else 1)
        gain -= engine.cost * later["cards"]
        return gain * uses * self.promise ** _missing(engine, tags) if gain > 0 else 0.0

    def worth(self, number: int, card: CardId, tags: Mapping[str, int], hand: int) -> tuple[float, float]:
        """What `card` would yield beyond its cost this round, with so many cards in hand, and later."""
        prices, engine = self.prices, self.lore.engines[card]
        uses = max(0, engine.limit - self.uses.get(card, 0))
        if prices.stock["extra_uses"] and engine.takes_extra_uses:
            uses = uses or 1
        if engine.cost:
            uses = min(uses, hand // engine.cost)
        if not uses or _missing(engine, tags):
            return 0.0, self.later(number, card, tags)
        now = prices.of_steps(engine.steps, tags) - engine.cost * prices.card
        if now <= 0:
            return 0.0, self.later(number, card, tags)
        if uses > 1:
            twice = prices.of_steps(engine.steps, tags, times=2) - 2 * engine.cost * prices.card
            now, uses = (twice, 2) if twice > now else (now, 1)
        return now, self.later(number, card, tags, uses)

    def placements(self, cards: Cards, hand: int) -> dict[AnyMove, float]:
        """The gain of each start, and of each support that feeds its action, with `hand` left to pay with."""
        lore, price, gains = self.lore, self.prices.card, dict[AnyMove, float]()
        hoard = lore.weights.hoard * self.rounds
        known: dict[Hashable, float] = {}  # Most stacks lack a card's tags, and so are alike to it.
        for number, (top, tags) in enumerate(zip(self.tops, self.tags, strict=True)):
            now, later = self.worth(number, top, tags, hand + 1)
            feeds, claims = lore.engines[top].fed_by, self.claims[number]
            for card in cards:
                engine, moves = lore.engines[card], lore.box.placements[card]
                grown, rest = dict(tags), -price - later
                for tag in lore.tags[card]:
                    grown[tag] = count = grown.get(tag, 0) + 1
                    rest += hoard * (2 * count - 1)
                key = (card, claims.get(engine.fuel), *map(tags.get, engine.fed_by))
                if key not in known:
                    known[key] = sum(self.worth(number, card, grown, hand))
                gains[moves[number]] = known[key] + rest
                if not feeds.isdisjoint(lore.tags[card]):
                    gains[moves[STACKS + number]] = sum(self.worth(number, top, grown, hand)) - now + rest
        return gains

    def idle_tags(self, tags: Mapping[str, int]) -> float:
        """A stack with several of one tag is a good place for some card yet to be drawn."""
        return self.lore.weights.hoard * self.rounds * sum([count * count for count in tags.values()])

    def total(self) -> float:
        """The later yield of all five, as they stand."""
        return sum(
            self.later(number, top, tags) + self.idle_tags(tags)
            for number, (top, tags) in enumerate(zip(self.tops, self.tags, strict=True))
        )


def _missing(engine: Engine, tags: Mapping[str, int]) -> int:
    missing = 0
    for tag, needed in engine.needs:
        if (short := needed - tags.get(tag, 0)) > 0:
            missing += short
    return missing
