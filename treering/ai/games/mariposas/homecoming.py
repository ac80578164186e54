"""How many butterflies a seat can expect to bring home with the steps and flowers that it has left."""

from treering.ai.games.mariposas.analysis import PackAnalysis
from treering.games.mariposas.pack.format import LAST_GENERATION
from treering.games.mariposas.scoring import homecoming
from treering.games.mariposas.state import Butterfly, Player


def expected_homecoming(
    analysis: PackAnalysis, player: Player, steps: float, landings: float, flowers: float
) -> tuple[float, dict[int, float]]:
    """The points, and by butterfly the chance that it flies home.

    The cheapest journeys are paid for first, each as far as it is likely, out of what is left.
    """
    weights, from_home = analysis.weights, analysis.from_home
    price = analysis.content.pack.generations[-1].alike
    home, journeys, breeder = 0.0, [], None
    for butterfly in player.butterflies:
        distance = from_home[butterfly.space]
        if butterfly.generation < LAST_GENERATION:
            if breeder is None or distance < from_home[breeder.space]:
                breeder = butterfly
        elif distance == 0:
            home += 1 + butterfly.doubled
        else:
            journeys.append((distance / (2 if butterfly.doubled else 1.3), butterfly.id, butterfly))
    if breeder and player.supply[-1]:
        journeys.append((_via_milkweed(analysis, breeder) + 1, breeder.id, breeder))
    journeys.sort()

    to_come = weights.flowers_per_landing * (landings - 1) if landings else 0
    most, detour = steps, weights.breeding_detour
    step_spread, flower_spread = 1 + weights.step_spread * steps, 1 + weights.flower_spread * to_come
    landing_spread = 1 + 0.3 * landings
    steps = weights.homeward * steps + 1
    flowers += to_come + 0.5
    chances = {}
    for _, number, butterfly in journeys:
        breeds = butterfly.generation < LAST_GENERATION
        distance = _via_milkweed(analysis, butterfly) if breeds else from_home[butterfly.space]
        for _ in range(player.supply[-1] if breeds else 1):
            if distance > most:
                break
            cost = distance + detour * breeds
            needed = 1 + breeds + (distance > 5)
            chance = _likely(steps - cost, step_spread) * _likely(landings + 0.5 - needed, landing_spread)
            if breeds:
                chance *= _likely(flowers - price, flower_spread)
                flowers -= chance * price
            if not chance:
                break
            chances[number] = chance
            steps -= chance * cost
            landings -= chance * needed
            worth = weights.on_the_way * (weights.unhatched if breeds else 1)
            home += chance * worth * (1 + butterfly.doubled)
            if not butterfly.doubled and distance >= analysis.last_milkweed and distance < most:
                doubles = (
                    chance * _likely(flowers - price, flower_spread) * _likely(landings - 0.5, landing_spread)
                )
                flowers -= doubles * price
                steps -= doubles * detour
                landings -= doubles
                home += doubles * worth * weights.unhatched
            # Later broods hatch from the same parent, at the last milkweed before home.
            distance = analysis.last_milkweed + 1

    whole = int(home)
    below, above = homecoming(analysis.content, whole), homecoming(analysis.content, whole + 1)
    return below + (home - whole) * (above - below), chances


def _via_milkweed(analysis: PackAnalysis, parent: Butterfly) -> int:
    """The steps for a parent to land beside milkweed, and for its child to fly home."""
    return analysis.last_milkweed + max(abs(analysis.from_home[parent.space] - analysis.last_milkweed), 1)


def _likely(to_spare: float, spread: float) -> float:
    chance = 0.5 + to_spare / spread
    return 1.0 if chance > 1 else 0.0 if chance < 0 else chance
