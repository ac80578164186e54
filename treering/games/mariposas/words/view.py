"""A view as text."""

from collections.abc import Iterator

from treering.games.mariposas.grid import CITY, COLUMNS, HOME, WATER, Space, read_map
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.state import Butterfly
from treering.games.mariposas.view import PlayerView, View
from treering.games.mariposas.words import descriptions
from treering.games.voice import Voice


def butterfly_name(butterfly: Butterfly, voice: Voice) -> str:
    generation = f"{butterfly.generation}{' ×2' * butterfly.doubled}"
    where = voice.say(f"generation {generation} on", f"génération {generation} en")
    return f"{butterfly.id} ({where} {butterfly.space})"


def waystation_name(content: Content, view: View, space: Space, voice: Voice) -> str:
    token = view.waystations.get(content.board.city[space])
    return descriptions.name(content, token, voice) if token else voice.say("face down", "face cachée")


def tell_view(content: Content, view: View, voice: Voice) -> str:
    season = descriptions.season(view.season, voice).capitalize()
    lines = [
        voice.say(
            f"{season}, turn {view.round} of {view.rounds}. Cards in the deck: {view.deck}.",
            f"{season}, tour {view.round} sur {view.rounds}. Cartes dans la pioche : {view.deck}.",
        ),
        *_map(content),
        *_legend(content, view, voice),
        *_goals_and_abilities(content, view, voice),
        *(line for seat, player in enumerate(view.players) for line in _player(content, seat, player, voice)),
    ]
    if view.turn and view.turn.flights:
        who, left = voice.name(view.turn.seat), descriptions.flights(view.turn.flights, voice)
        lines.append(voice.say(f"{who} still has {left}.", f"{who} a encore {left}."))
    return "\n".join(lines)


def _map(content: Content) -> list[str]:
    rows = [f"{y + 1:2} {'  ' * (y % 2)}" for y in range(len(content.pack.map))]
    hexes = read_map(content.pack.map)
    for drawn in hexes:
        milkweed = "*" * (drawn.point.space in content.board.milkweed)
        rows[drawn.point.y] += f"{'' if drawn.ground == WATER else drawn.ground + milkweed:4}"
    columns = COLUMNS[: max(drawn.point.x // 2 for drawn in hexes) + 1]
    return ["   " + "   ".join(columns), *(row.rstrip() for row in rows)]


def _legend(content: Content, view: View, voice: Voice) -> Iterator[str]:
    letters = [f"{part.letter} {part.name.say(voice)}" for part in content.pack.regions]
    letters += [f"{part.letter} {part.name.say(voice)}" for part in content.pack.flowers]
    marks = voice.say(f"{CITY} city, * beside milkweed", f"{CITY} ville, * près d’une asclépiade")
    yield ", ".join([*letters, f"{HOME} {content.pack.home.say(voice)}", marks]) + "."
    cities = [
        f"{descriptions.place(content, space, voice)} {waystation_name(content, view, space, voice)}"
        for space in content.board.city
    ]
    yield _listed("Waystations", "Haltes", cities, voice)


def _goals_and_abilities(content: Content, view: View, voice: Voice) -> Iterator[str]:
    for goal in view.goals:
        title = f"{content.goals[goal.id].name.say(voice)} ({descriptions.season(goal.season, voice)})"
        yield ". ".join([title, *(voice.say(line.text.en, line.text.fr) for line in goal.lines)]) + "."
    for cycle, dealt in zip(content.pack.life_cycles, view.abilities, strict=False):
        yield f"{cycle.name.say(voice)}. {voice.say(dealt.text.en, dealt.text.fr)}."


def _player(content: Content, seat: int, player: PlayerView, voice: Voice) -> Iterator[str]:
    def names(cards: tuple[str, ...]) -> list[str]:
        return [descriptions.name(content, card, voice) for card in cards]

    hand = [voice.count(player.hand_size, "card", "carte")] if player.hand is None else names(player.hand)
    flowers = [
        descriptions.flowers(content, [flower] * held, voice)
        for flower, held in player.flowers.items()
        if held
    ]
    markers = "/".join(str(sum(places)) for places in zip(player.supply, player.on_goals, strict=True))
    yield f"{voice.name(seat)}, {descriptions.points(player.score, voice)}"
    for en, fr, items in (
        ("Butterflies", "Papillons", [butterfly_name(butterfly, voice) for butterfly in player.butterflies]),
        ("Markers left by generation", "Pions restants par génération", [markers]),
        ("Flowers", "Fleurs", flowers),
        ("Hand", "Main", hand),
        ("Played", "Cartes jouées", names(player.played + player.bonus_played)),
        ("Collected", "Cartes gagnées", names(player.bonus_cards + player.life_cycle_cards)),
    ):
        if items:
            yield "  " + _listed(en, fr, items, voice)


def _listed(en: str, fr: str, items: list[str], voice: Voice) -> str:
    return voice.say(f"{en}: ", f"{fr} : ") + ", ".join(items)
