"""What each thing is worth to one seat in one position. The unit is a cut: one emission removed."""

from collections.abc import Mapping, Sequence
from math import exp, log1p

from treering.ai.games.daybreak.analysis import RESILIENCE_LEVELS, PackAnalysis, Trade
from treering.games.daybreak import climate
from treering.games.daybreak.influences import growth
from treering.games.daybreak.state import State
from treering.games.daybreak.terms import EMISSIONS, RESILIENCES

_SUPPLY = {"clean_energy": 1, "dirty_energy": 1, "demand": -1}
_SOURCES = dict.fromkeys([*EMISSIONS, "any_emission"], -1.0)
_SINKS = dict.fromkeys(["trees", "oceans", "air_capture"], 1.0)
_CUTS = {**_SOURCES, **_SINKS, "dirty_energy": -1.0, "recent_emissions": -1.0}
_CRISES_A_ROUND = 4
_DEFEAT = 30.0


def shortfall(analysis: PackAnalysis, state: State) -> float:
    """How far from drawdown the team is likely to be, once this round's cards have been played."""
    content = analysis.content
    cards = sum([len(player.hand) for player in state.players if not player.done])
    if state.phase == "global":
        cards += content.pack.draws[0] * content.seats
    return (
        climate.net_emissions(state)
        - climate.drawdown_threshold(content)
        - analysis.weights.cuts_per_card * cards
    )


def horizon_of(analysis: PackAnalysis, state: State, short: float) -> float:
    """How many more rounds the team can expect to play, if this one leaves it `short` of drawdown."""
    content, weights = analysis.content, analysis.weights
    if short <= 0:
        return 0.0
    # Emissions that fall evenly to nothing over so many rounds just fill the thermometer.
    room = content.pack.thermometer.bands * content.seating.cubes_in_band - state.planet["thermometer"]
    affordable = max(0.0, weights.thermometer_share * room / short - 1)
    return min(
        0.5 + short / (weights.cuts_per_round * content.seats), affordable, content.pack.rounds - state.round
    )


class Prices:
    """The worth of one more of each thing, `now` and `later`. `of_energy` values energy and communities."""

    def __init__(self, analysis: PackAnalysis, state: State, seat: int, horizon: float) -> None:
        content, weights, player = analysis.content, analysis.weights, state.players[seat]
        self.analysis, self.horizon, self.seats = analysis, horizon, content.seats
        board = player.board
        self.growth = growth(content, state, seat)
        self.surplus = board["dirty_energy"] + board["clean_energy"] - board["demand"]
        self.communities = board["communities_in_crisis"]
        self.future = future = min(horizon / weights.endgame_rounds, 1.0)
        self.card = (
            weights.card
            * (weights.last_card + (1 - weights.last_card) * future)
            * max(0.4, 1.1 - weights.spare_card * len(player.hand))
        )

        unseen = state.planet["face_down_crises"]
        mean_damage = analysis.mean_damage(board)
        to_come = unseen + len(state.crises) + weights.later_crises * _CRISES_A_ROUND * horizon
        self._room = (
            len(content.pack.draws) - weights.safety_margin - weights.crisis_pessimism * mean_damage * to_come
        )
        self._energy = weights.energy * (weights.last_energy + (1 - weights.last_energy) * future)
        self._baseline = self.of_energy(self.surplus, self.communities)
        community = self._baseline - self.of_energy(self.surplus, self.communities + 1)
        self.harm = harm = weights.harm + min(community, weights.near_defeat)
        energy = weights.later_energy + weights.surplus_discount * (
            self.growth - max(-3, min(self.surplus, 10))
        )
        cube = weights.cube * future
        self.excess = climate.net_emissions(state) - climate.drawdown_threshold(content)
        room = content.pack.thermometer.bands * content.seating.cubes_in_band - state.planet["thermometer"]
        self._beyond_drawdown = weights.beyond_drawdown * (3 if room <= 4 * content.seats else 1)

        self.now: dict[str, float] = {
            **_SOURCES,
            **_SINKS,
            "dirty_energy": -1.0,
            "clean_energy": 0.0,
            "demand": 0.0,
            "communities_in_crisis": 0.0,
            "recent_emissions": -cube - (1 - future),
            "thermometer": -cube,
            "face_down_crises": -harm * (0.2 + mean_damage) * content.seats,
            "shelter": harm * weights.shelter * (unseen + 1) / (1 + board["shelter"]),
            "extra_uses": weights.extra_use,
            "cards": self.card,
            "gifts": self.card,
            "covered_cards": 0.4 * weights.card * future,
            "warnings": 0.1,
        }
        crises = weights.resilience * harm * (unseen + 1 + _CRISES_A_ROUND * horizon)
        self._crises = crises
        for kind in RESILIENCES:
            self.now[kind] = crises * analysis.exposure[kind][min(board[kind], RESILIENCE_LEVELS - 1)]
        self.now["any_resilience"] = max([self.now[kind] for kind in RESILIENCES])
        self.later = self.now | {
            "dirty_energy": energy - 1,
            "clean_energy": energy,
            "demand": -energy,
            "communities_in_crisis": -0.7 * harm,
            "recent_emissions": -weights.cube,
            "cards": weights.later_card,
            "gifts": weights.later_card,
        }
        for name in (*RESILIENCES, "any_resilience"):
            self.later[name] *= 0.5

        self.stock: dict[str, int] = {**board, **state.planet}  # type: ignore[dict-item]
        self.stock["any_emission"] = max([board[kind] for kind in EMISSIONS])
        self.stock["any_resilience"] = max([board[kind] for kind in RESILIENCES])
        self.stock["cards"] = len(player.hand)

    def of_energy(self, surplus: int, communities: int) -> float:
        """The worth of this much energy beyond demand, and of these communities in crisis."""
        weights = self.analysis.weights
        if surplus < 0:
            communities -= surplus
        useful = self.growth + 3
        value = self._energy * (surplus if surplus <= useful else useful + 0.5 * (surplus - useful))
        value -= weights.community * self.horizon * communities
        value -= weights.near_defeat * log1p(exp(min(communities - self._room, 50.0)))
        return value - _DEFEAT if communities >= len(self.analysis.content.pack.draws) else value

    def of_drawdown(self, excess: float) -> float:
        """Reaching drawdown is worth more than the last cut, and cuts beyond it are worth much less."""
        return self.analysis.weights.drawdown + (1 - self._beyond_drawdown) * excess if excess <= 0 else 0.0

    def of_board(self) -> float:
        """The worth of everything on the seat's board."""
        stock, value = self.stock, self._baseline
        for kind in RESILIENCES:
            value += self._crises * sum(self.analysis.exposure[kind][: stock[kind]])
        value += (
            self.harm
            * self.analysis.weights.shelter
            * (stock["face_down_crises"] + 1)
            * log1p(1.7 * stock["shelter"])
        )
        return value - stock["dirty_energy"] - sum([stock[kind] for kind in EMISSIONS])

    def of_trades(
        self,
        trades: Sequence[Trade],
        tags: Mapping[str, int],
        kind: str | None = None,
        times: int = 1,
        late: bool = False,
    ) -> float:
        """The worth of these effects if they happened now. Other seats are taken to be like this one.

        `late` ones come after the emissions phase, so they matter to drawdown only if the game goes on.
        """
        now, value, cut, supply, communities = self.now, 0.0, 0.0, 0, 0
        for down, up, amount, per, every, who in trades:
            amount *= times if per is None else times * (tags.get(per, 0) // every)
            if who != "self":
                others = 1 if who == "other" else self.seats - 1
                value += others * amount * (self.later.get(up or "", 0) - self.later.get(down or "", 0))
                if who == "other":
                    continue
            if down:
                if kind and down.startswith("any_"):
                    down = kind
                amount = min(amount, self.stock.get(down, amount))
                value -= amount * now[down]
                cut -= amount * _CUTS.get(down, 0)
                supply -= amount * _SUPPLY.get(down, 0)
                if down == "communities_in_crisis":
                    communities -= amount
            if up:
                value += amount * now[kind if kind and up == "any_resilience" else up]
                cut += amount * _CUTS.get(up, 0)
                supply += amount * _SUPPLY.get(up, 0)
                if up == "communities_in_crisis":
                    communities += amount
        if late:
            value -= cut * (1 - self.future)
        elif cut >= self.excess or self.excess <= 0:
            value += self.of_drawdown(self.excess - cut) - self.of_drawdown(self.excess)
        if supply or communities:
            value += self.of_energy(self.surplus + supply, self.communities + communities) - self._baseline
        return value
