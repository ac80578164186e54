"""The rules, the moves and the table, in English and French."""

from collections.abc import Iterator

from treering.games.mariposas import descriptions as words
from treering.games.mariposas.box import Box
from treering.games.mariposas.grid import CITY, COLUMNS, HOME, WATER, Space, read_map
from treering.games.mariposas.moves import (
    AnyMove,
    Boost,
    Breed,
    ChooseButterfly,
    DeclineBreeding,
    EndTurn,
    Fly,
    Forage,
    Hatch,
    Play,
    Swap,
    TakeFlower,
)
from treering.games.mariposas.state import Butterfly, Visit
from treering.games.mariposas.view import PlayerView, View
from treering.games.voice import Voice


def tell_rules(voice: Voice) -> str:
    return voice.say(
        "Your monarchs leave Michoacán in spring, spread north through the summer, and race home in autumn. "
        "The seasons give you 4, 5 and 6 turns.\n\n"
        "On your turn, play a card and share its flights among your butterflies. A butterfly takes the "
        "flower where it lands, or visits a city for a life cycle card or a bonus. Beside milkweed it may "
        "then breed: generation 1 pays 2 flowers alike or any 3, generation 2 pays 3 or any 4, and later "
        "ones pay 4 or any 5. A generation 4 that breeds counts as two.\n\n"
        "Each season ends by scoring its goal. Generation 1 leaves after spring and generation 2 after "
        "summer, and each time you hatch one of the next generation free.\n\n"
        "At the end, your generation 4 butterflies in Michoacán score 3, 7, 12, 17, 21 or 24 points, and "
        "each life cycle card 1. All four cards of a colour give an ability. The most points win.",
        "Vos monarques quittent le Michoacán au printemps, gagnent le nord en été et rentrent en automne. "
        "Les saisons vous donnent 4, 5 puis 6 tours.\n\n"
        "À votre tour, jouez une carte et répartissez ses vols entre vos papillons. Un papillon prend la "
        "fleur de la case où il se pose, ou visite une ville pour une carte de cycle de vie ou un bonus. "
        "Près d’une asclépiade, il peut ensuite pondre : la génération 1 paie 2 fleurs identiques ou 3 "
        "quelconques, la génération 2 en paie 3 ou 4, les suivantes 4 ou 5. Un papillon de génération 4 qui "
        "pond compte double.\n\n"
        "Chaque saison se termine par le décompte de son objectif. La génération 1 s’en va après le "
        "printemps, la génération 2 après l’été, et un papillon de la suivante éclot alors gratuitement.\n\n"
        "À la fin, vos papillons de génération 4 rentrés au Michoacán valent 3, 7, 12, 17, 21 ou 24 points, "
        "et chaque carte de cycle de vie 1. Les quatre cartes d’une couleur donnent un pouvoir. Le meilleur "
        "score l’emporte.",
    )


def tell_move(box: Box, view: View, seat: int, move: AnyMove, voice: Voice) -> str:
    label = _label(box, view, view.players[seat], move, voice)
    return label + _told_apart(box, move, voice)


def _label(box: Box, view: View, player: PlayerView, move: AnyMove, voice: Voice) -> str:
    match move:
        case Swap():
            card = words.name(box, move.card, voice)
            return voice.say(f"Swap {move.count} × {card}", f"Échanger {move.count} × {card}")
        case Play():
            card, acting = words.name(box, move.card, voice), move.acts_as or move.card
            if move.acts_as:
                card += voice.say(" as ", " comme ") + words.name(box, move.acts_as, voice)
            effect = words.card(box.actions.get(acting) or box.bonuses[acting], voice)
            return voice.say(f"Play {card}: {effect}", f"Jouer {card} : {effect}")
        case Boost():
            card, effect = words.name(box, move.card, voice), words.card(box.bonuses[move.card], voice)
            return voice.say(
                f"Use {card} on the flight of {move.flight} ({effect})",
                f"Utiliser {card} sur le vol de {move.flight} ({effect})",
            )
        case ChooseButterfly():
            return voice.say("Choose ", "Choisir le ") + _flyer(player, move.butterfly, voice)
        case Fly():
            flyer, target = _flyer(player, move.butterfly, voice), words.place(box, move.to, voice)
            found = _found_on(box, view, move, voice)
            return voice.say(f"Fly {flyer} to {target}{found}", f"Déplacer le {flyer} vers {target}{found}")
        case TakeFlower():
            return voice.say("Take ", "Prendre ") + words.flowers(box, [move.flower], voice)
        case Forage():
            flower = words.flowers(box, [box.board.flower[move.space]], voice)
            return voice.say(f"Forage {flower} on {move.space}", f"Butiner {flower} en {move.space}")
        case Breed():
            return voice.say("Breed for ", "Pondre pour ") + words.flowers(box, move.flowers, voice)
        case DeclineBreeding():
            return voice.say("Do not breed", "Ne pas pondre")
        case EndTurn():
            return voice.say("Give up the flights left", "Renoncer aux vols restants")
        case Hatch():
            at = words.place(box, move.space, voice)
            return voice.say(f"Hatch the free butterfly on {at}", f"Faire éclore le papillon gratuit en {at}")


def _told_apart(box: Box, move: AnyMove, voice: Voice) -> str:
    """The ids in a move, if a pack gives several of those cards or flowers one name."""
    match move:
        case Swap() | Play() | Boost():
            ids = [move.card, *filter(None, [getattr(move, "acts_as", None)])]
            names = [card.name.say(voice) for card in (*box.pack.action_cards, *box.pack.bonus_cards)]
        case TakeFlower() | Breed():
            ids = [move.flower] if isinstance(move, TakeFlower) else list(move.flowers)
            names = [flower.name.say(voice) for flower in box.pack.flowers]
        case _:
            return ""
    return f" [{', '.join(ids)}]" if len(set(names)) < len(names) else ""


def _flyer(player: PlayerView, number: int, voice: Voice) -> str:
    butterfly = next(butterfly for butterfly in player.butterflies if butterfly.id == number)
    return voice.say("butterfly ", "papillon ") + _butterfly(butterfly, voice)


def _butterfly(butterfly: Butterfly, voice: Voice) -> str:
    generation = f"{butterfly.generation}{' ×2' * butterfly.doubled}"
    where = voice.say(f"generation {generation} on", f"génération {generation} en")
    return f"{butterfly.id} ({where} {butterfly.space})"


def _found_on(box: Box, view: View, move: Fly, voice: Voice) -> str:
    found = []
    if view.turn and Visit(move.butterfly, move.to) not in view.turn.visits:
        if move.to in box.board.flower:
            found.append(words.flower(box, box.board.flower[move.to], voice))
        elif move.to in box.board.city:
            found.append(_waystation(box, view, move.to, voice))
    if move.to in box.board.milkweed:
        found.append(voice.say("milkweed", "asclépiade"))
    return voice.say(": ", " : ") + ", ".join(found) if found else ""


def _waystation(box: Box, view: View, space: Space, voice: Voice) -> str:
    token = view.waystations.get(box.board.city[space])
    return words.name(box, token, voice) if token else voice.say("face down", "face cachée")


def tell_view(box: Box, view: View, voice: Voice) -> str:
    season = words.season(view.season, voice).capitalize()
    lines = [
        voice.say(
            f"{season}, turn {view.round} of {view.rounds}. Cards in the deck: {view.deck}.",
            f"{season}, tour {view.round} sur {view.rounds}. Cartes dans la pioche : {view.deck}.",
        ),
        *_map(box),
        *_key(box, view, voice),
        *_goals_and_abilities(box, view, voice),
        *(line for seat, player in enumerate(view.players) for line in _player(box, seat, player, voice)),
    ]
    if view.turn and view.turn.flights:
        who, left = voice.name(view.turn.seat), words.flights(view.turn.flights, voice)
        lines.append(voice.say(f"{who} still has {left}.", f"{who} a encore {left}."))
    return "\n".join(lines)


def _map(box: Box) -> list[str]:
    rows = [f"{y + 1:2} {'  ' * (y % 2)}" for y in range(len(box.pack.map))]
    hexes = read_map(box.pack.map)
    for drawn in hexes:
        milkweed = "*" * (drawn.point.space in box.board.milkweed)
        rows[drawn.point.y] += f"{'' if drawn.ground == WATER else drawn.ground + milkweed:4}"
    columns = COLUMNS[: max(drawn.point.x // 2 for drawn in hexes) + 1]
    return ["   " + "   ".join(columns), *(row.rstrip() for row in rows)]


def _key(box: Box, view: View, voice: Voice) -> Iterator[str]:
    letters = [f"{part.letter} {part.name.say(voice)}" for part in box.pack.regions]
    letters += [f"{part.letter} {part.name.say(voice)}" for part in box.pack.flowers]
    marks = voice.say(f"{CITY} city, * beside milkweed", f"{CITY} ville, * près d’une asclépiade")
    yield ", ".join([*letters, f"{HOME} {box.pack.home.say(voice)}", marks]) + "."
    cities = [
        f"{words.place(box, space, voice)} {_waystation(box, view, space, voice)}" for space in box.board.city
    ]
    yield _listed("Waystations", "Haltes", cities, voice)


def _goals_and_abilities(box: Box, view: View, voice: Voice) -> Iterator[str]:
    for goal in view.goals:
        title = f"{box.goals[goal.id].name.say(voice)} ({words.season(goal.season, voice)})"
        yield ". ".join([title, *(voice.say(line.text.en, line.text.fr) for line in goal.lines)]) + "."
    for cycle, dealt in zip(box.pack.life_cycles, view.abilities, strict=False):
        yield f"{cycle.name.say(voice)}. {voice.say(dealt.text.en, dealt.text.fr)}."


def _player(box: Box, seat: int, player: PlayerView, voice: Voice) -> Iterator[str]:
    def names(cards: tuple[str, ...]) -> list[str]:
        return [words.name(box, card, voice) for card in cards]

    hand = [voice.count(player.hand_size, "card", "carte")] if player.hand is None else names(player.hand)
    flowers = [words.flowers(box, [flower] * held, voice) for flower, held in player.flowers.items() if held]
    markers = "/".join(str(sum(places)) for places in zip(player.supply, player.on_goals, strict=True))
    yield f"{voice.name(seat)}, {words.points(player.score, voice)}"
    for en, fr, items in (
        ("Butterflies", "Papillons", [_butterfly(butterfly, voice) for butterfly in player.butterflies]),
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
