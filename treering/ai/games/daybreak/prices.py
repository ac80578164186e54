"""What each thing in the game is worth to one seat, in cuts, as matters stand."""

from collections.abc import Mapping, Sequence
from math import exp, log1p

from treering.ai.games.daybreak.lore import RESILIENCE_LEVELS, Lore, Step
from treering.games.daybreak import climate
from treering.games.daybreak.influences import growth
from treering.games.daybreak.names import EMISSIONS, RESILIENCES
from treering.games.daybreak.state import State

_SUPPLY = {"clean_energy": 1, "dirty_energy": 1, "demand": -1}
_SOURCES = dict.fromkeys([*EMISSIONS, "any_emission"], -1.0)
_SINKS = dict.fromkeys(["trees", "oceans", "air_capture"], 1.0)
_CUTS = {**_SOURCES, **_SINKS, "dirty_energy": -1.0, "recent_emissions": -1.0}
_CRISES_A_ROUND = 4
_DEFEAT = 30.0


def shortfall(lore: Lore, state: State) -> float:
    """How far from drawdown the team is likely to be, once this round's cards have been played."""
    box = lore.box
    cards = sum([len(player.hand) for player in state.players if not player.done])
    if state.phase == "global":
        cards += box.pack.draws[0] * box.seats
    return climate.net_emissions(state) - climate.drawdown_at(box) - lore.weights.reach * cards


def horizon_of(lore: Lore, state: State, short: float) -> float:
    """How many more rounds the team can expect to play, if this one leaves it `short` of drawdown."""
    box, weights = lore.box, lore.weights
    if short <= 0:
        return 0.0
    # Emissions that fall evenly to nothing over so many rounds just fill the thermometer.
    room = box.pack.thermometer.bands * box.seating.cubes_in_band - state.planet["thermometer"]
    affordable = max(0.0, weights.leeway * room / short - 1)
    return min(0.5 + short / (weights.pace * box.seats), affordable, box.pack.rounds - state.round)


class Prices:
    """Energy and communities have no one price: `standing` values them together, for what happens now."""

    def __init__(self, lore: Lore, state: State, seat: int, horizon: float) -> None:
        box, weights, player = lore.box, lore.weights, state.players[seat]
        self.lore, self.horizon, self.seats = lore, horizon, box.seats
        board = player.board
        self.growth = growth(box, state, seat)
        self.surplus = board["dirty_energy"] + board["clean_energy"] - board["demand"]
        self.communities = board["communities_in_crisis"]
        self.future = future = min(horizon / weights.sprint, 1.0)
        self.card = (
            weights.card
            * (weights.last_card + (1 - weights.last_card) * future)
            * max(0.4, 1.1 - weights.spare_card * len(player.hand))
        )

        unseen = state.planet["face_down_crises"]
        battering = lore.battering(board)
        to_come = unseen + len(state.crises) + weights.dread * _CRISES_A_ROUND * horizon
        self._room = len(box.pack.draws) - weights.caution - weights.battering * battering * to_come
        self._energy = weights.energy * (weights.last_energy + (1 - weights.last_energy) * future)
        self._standing = self.standing(self.surplus, self.communities)
        community = self._standing - self.standing(self.surplus, self.communities + 1)
        self.harm = harm = weights.harm + min(community, weights.collapse)
        energy = weights.later_energy + weights.glut * (self.growth - max(-3, min(self.surplus, 10)))
        cube = weights.cube * future
        self.excess = climate.net_emissions(state) - climate.drawdown_at(box)
        room = box.pack.thermometer.bands * box.seating.cubes_in_band - state.planet["thermometer"]
        self._cooling = weights.cooling * (3 if room <= 4 * box.seats else 1)

        self.now: dict[str, float] = {
            **_SOURCES,
            **_SINKS,
            "dirty_energy": -1.0,
            "clean_energy": 0.0,
            "demand": 0.0,
            "communities_in_crisis": 0.0,
            "recent_emissions": -cube - (1 - future),
            "thermometer": -cube,
            "face_down_crises": -harm * (0.2 + battering) * box.seats,
            "shelter": harm * weights.shelter * (unseen + 1) / (1 + board["shelter"]),
            "extra_uses": weights.perk,
            "cards": self.card,
            "gifts": self.card,
            "covered_cards": 0.4 * weights.card * future,
            "warnings": 0.1,
        }
        crises = weights.resilience * harm * (unseen + 1 + _CRISES_A_ROUND * horizon)
        self._crises = crises
        for kind in RESILIENCES:
            self.now[kind] = crises * lore.exposure[kind][min(board[kind], RESILIENCE_LEVELS - 1)]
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

    def standing(self, surplus: int, communities: int) -> float:
        """The worth of this much energy beyond demand, and of these communities in crisis."""
        weights = self.lore.weights
        if surplus < 0:
            communities -= surplus
        useful = self.growth + 3
        value = self._energy * (surplus if surplus <= useful else useful + 0.5 * (surplus - useful))
        value -= weights.community * self.horizon * communities
        value -= weights.collapse * log1p(exp(min(communities - self._room, 50.0)))
        return value - _DEFEAT if communities >= len(self.lore.box.pack.draws) else value

    def finish(self, excess: float) -> float:
        """Reaching drawdown is worth more than the last cut, and cuts beyond it are worth much less."""
        return self.lore.weights.finish + (1 - self._cooling) * excess if excess <= 0 else 0.0

    def of_board(self) -> float:
        """The worth of everything on the seat's board."""
        stock, value = self.stock, self._standing
        for kind in RESILIENCES:
            value += self._crises * sum(self.lore.exposure[kind][: stock[kind]])
        value += (
            self.harm
            * self.lore.weights.shelter
            * (stock["face_down_crises"] + 1)
            * log1p(1.7 * stock["shelter"])
        )
        return value - stock["dirty_energy"] - sum([stock[kind] for kind in EMISSIONS])

    def of_steps(
        self,
        steps: Sequence[Step],
        tags: Mapping[str, int],
        kind: str | None = None,
        times: int = 1,
        late: bool = False,
    ) -> float:
        """The worth of these effects if they happened now. Other seats are taken to be like this one.

        `late` ones come after the emissions phase, so they matter to drawdown only if the game goes on.
        """
        now, value, cut, supply, communities = self.now, 0.0, 0.0, 0, 0
        for down, up, amount, per, every, who in steps:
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
            value += self.finish(self.excess - cut) - self.finish(self.excess)
        if supply or communities:
            value += self.standing(self.surplus + supply, self.communities + communities) - self._standing
        return value
