"""What a seat's stacks will yield in later rounds, and what a change to one would add."""

from collections.abc import Hashable, Mapping

from treering.ai.games.daybreak.analysis import ActionSummary, PackAnalysis
from treering.ai.games.daybreak.prices import Prices
from treering.games.daybreak.influences import bonus_tags
from treering.games.daybreak.moves import AnyMove
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import EMISSIONS, RESILIENCES, STACKS, CardId, Cards

_AMPLE_RESILIENCE = 7


class Stacks:
    def __init__(self, analysis: PackAnalysis, state: State, seat: int, prices: Prices) -> None:
        self.analysis, self.prices, self.uses = analysis, prices, state.uses
        player, bonus = state.players[seat], bonus_tags(analysis.content, state, seat)
        self.tops = [stack[0] for stack in player.stacks]
        self.tags = [analysis.content.tags_of(stack, bonus) for stack in player.stacks]
        self.rounds = analysis.weights.discount * prices.horizon
        self.new_tags = analysis.weights.tags_per_round * prices.horizon
        self.tag_chance = analysis.weights.missing_tag_chance * min(prices.horizon / 2, 1)

        stock = prices.stock
        emissions = sum([stock[kind] for kind in EMISSIONS])
        self.resource: dict[str, float] = dict(stock)
        self.resource["any_emission"] = emissions
        self.resource["communities_in_crisis"] += 1.5 * prices.horizon
        self.resource["any_resilience"] = _AMPLE_RESILIENCE - sum([stock[kind] for kind in RESILIENCES])
        self.resource["clean_energy"] = (
            stock["demand"] - stock["clean_energy"] + prices.growth * prices.horizon + 0.5 * emissions
        )
        self.claims: list[dict[str | None, float]] = [{} for _ in self.tops]
        """By stack: how much of each resource the other stacks are likely to use up."""
        for number, top in enumerate(self.tops):
            action = analysis.actions[top]
            if action.resource and not _missing(action, self.tags[number]):
                first = action.trades[0]
                amount = first.amount * (
                    self.tags[number].get(first.per, 0) / first.every if first.per else 1
                )
                used = (
                    min(amount * action.limit * self.rounds, self.resource[action.resource])
                    * analysis.weights.overlap
                )
                for other, claims in enumerate(self.claims):
                    if other != number:
                        claims[action.resource] = claims.get(action.resource, 0) + used

    def later(self, number: int, card: CardId, tags: Mapping[str, int], uses_now: int = 0) -> float:
        """What `card` would yield beyond its cost in later rounds, on top of this stack with these tags."""
        if not self.rounds:
            return 0.0
        prices, action = self.prices, self.analysis.actions[card]
        later, gain, uses = prices.later, 0.0, action.limit * self.rounds
        resource = action.resource
        for down, up, base, per, every, who in action.trades:
            amount: float = base
            if per:
                count = tags.get(per, 0)
                amount *= ((count // every + count / every) / 2) + self.new_tags / every
            if resource:
                left = self.resource[resource] - self.claims[number].get(resource, 0) - uses_now * amount
                if left <= 0 or not amount:
                    return 0.0
                amount = min(amount, left)
                uses, resource = min(uses, left / amount), None
            elif down:
                amount = min(amount, self.resource.get(down, amount) / (uses + uses_now))
            worth = (later[up] if up else 0) - (later[down] if down else 0)
            gain += amount * worth * (prices.seats if who == "all" else 1)
        gain -= action.cost * later["cards"]
        return gain * uses * self.tag_chance ** _missing(action, tags) if gain > 0 else 0.0

    def worth(self, number: int, card: CardId, tags: Mapping[str, int], hand: int) -> tuple[float, float]:
        """What `card` would yield beyond its cost this round, with so many cards in hand, and later."""
        prices, action = self.prices, self.analysis.actions[card]
        uses = max(0, action.limit - self.uses.get(card, 0))
        if prices.stock["extra_uses"] and action.takes_extra_uses:
            uses = uses or 1
        if action.cost:
            uses = min(uses, hand // action.cost)
        if not uses or _missing(action, tags):
            return 0.0, self.later(number, card, tags)
        now = prices.of_trades(action.trades, tags) - action.cost * prices.card
        if now <= 0:
            return 0.0, self.later(number, card, tags)
        if uses > 1:
            twice = prices.of_trades(action.trades, tags, times=2) - 2 * action.cost * prices.card
            now, uses = (twice, 2) if twice > now else (now, 1)
        return now, self.later(number, card, tags, uses)

    def placements(self, cards: Cards, hand: int) -> dict[AnyMove, float]:
        """The gain of each start, and of each support that feeds its action, with `hand` left to pay with."""
        analysis, price, gains = self.analysis, self.prices.card, dict[AnyMove, float]()
        unused_tag = analysis.weights.unused_tag * self.rounds
        known: dict[Hashable, float] = {}  # Most stacks lack a card's tags, and so are alike to it.
        for number, (top, tags) in enumerate(zip(self.tops, self.tags, strict=True)):
            now, later = self.worth(number, top, tags, hand + 1)
            key_tags, claims = analysis.actions[top].key_tags, self.claims[number]
            for card in cards:
                action, moves = analysis.actions[card], analysis.content.placements[card]
                grown, rest = dict(tags), -price - later
                for tag in analysis.tags[card]:
                    grown[tag] = count = grown.get(tag, 0) + 1
                    rest += unused_tag * (2 * count - 1)
                key = (card, claims.get(action.resource), *map(tags.get, action.key_tags))
                if key not in known:
                    known[key] = sum(self.worth(number, card, grown, hand))
                gains[moves[number]] = known[key] + rest
                if not key_tags.isdisjoint(analysis.tags[card]):
                    gains[moves[STACKS + number]] = sum(self.worth(number, top, grown, hand)) - now + rest
        return gains

    def idle_tags(self, tags: Mapping[str, int]) -> float:
        """A stack with several of one tag is a good place for some card yet to be drawn."""
        return (
            self.analysis.weights.unused_tag * self.rounds * sum([count * count for count in tags.values()])
        )

    def total(self) -> float:
        """The later yield of all five, as they stand."""
        return sum(
            self.later(number, top, tags) + self.idle_tags(tags)
            for number, (top, tags) in enumerate(zip(self.tops, self.tags, strict=True))
        )


def _missing(action: ActionSummary, tags: Mapping[str, int]) -> int:
    missing = 0
    for tag, needed in action.needs:
        if (short := needed - tags.get(tag, 0)) > 0:
            missing += short
    return missing
