"""Words for the parts of a pack. They are made from its data, so the two cannot disagree."""

from collections.abc import Sequence

from treering.games.mariposas.grid import Space
from treering.games.mariposas.pack.content import Content
from treering.games.mariposas.pack.format import (
    ANY_FLOWER,
    Ability,
    ActionCard,
    Area,
    BonusCard,
    BoostCard,
    CopyCard,
    FlightsCard,
    ForageCard,
    GoalLine,
    RepeatCard,
    Season,
)
from treering.games.voice import Voice

_SEASONS: dict[Season, tuple[str, str]] = {
    "spring": ("spring", "printemps"),
    "summer": ("summer", "été"),
    "autumn": ("autumn", "automne"),
}
_SIDES = {
    "north_of": ("north of", "au nord"),
    "south_of": ("south of", "au sud"),
    "east_of": ("east of", "à l’est"),
    "west_of": ("west of", "à l’ouest"),
}
_ABILITY_COUNTS = {
    "butterfly_home": ("generation 4 butterfly at home", "papillon de génération 4 rentré"),
    "butterfly_away": ("generation 4 butterfly still away", "papillon de génération 4 resté en route"),
    "flower": ("flower left", "fleur restante"),
    "life_cycle_card": ("life cycle card", "carte de cycle de vie"),
}
_GOAL_COUNTS = {
    "butterflies": ("butterfly|butterflies", "papillon"),
    "hatchings": ("hatching", "éclosion"),
    "spaces": (
        "space with a butterfly|spaces with a butterfly",
        "case avec un papillon|cases avec un papillon",
    ),
    "regions": (
        "region with a butterfly|regions with a butterfly",
        "région avec un papillon|régions avec un papillon",
    ),
    "flock": (
        "butterfly together on one space|butterflies together on one space",
        "papillon réuni sur une même case|papillons réunis sur une même case",
    ),
    "flower_kinds": (
        "kind of flower held|kinds of flower held",
        "sorte de fleur en réserve|sortes de fleurs en réserve",
    ),
    "life_cycle_cards": ("life cycle card", "carte de cycle de vie|cartes de cycle de vie"),
}


def season(name: Season, voice: Voice) -> str:
    return voice.say(*_SEASONS[name])


def points(number: int, voice: Voice) -> str:
    return voice.count(number, "point", "point")


def flights(lengths: Sequence[int], voice: Voice) -> str:
    listed = " + ".join(map(str, lengths))
    if len(lengths) == 1:
        return voice.say(f"one flight of {listed}", f"un vol de {listed}")
    return voice.say(f"flights of {listed}", f"des vols de {listed}")


def card(described: ActionCard | BonusCard, voice: Voice) -> str:
    if isinstance(described, FlightsCard):
        return flights(described.flights, voice)
    if isinstance(described, BoostCard):
        spaces = voice.count(described.spaces, "space", "case")
        return voice.say(f"adds {spaces} to one flight", f"allonge un vol de {spaces}")
    own = flights([described.flight], voice)
    match described:
        case ForageCard():
            return own + voice.say(", and a neighbouring flower too", ", plus une fleur voisine")
        case RepeatCard():
            return voice.say(
                f"repeats a card that you played this season; without one, {own}",
                f"répète une carte que vous avez jouée cette saison ; à défaut, {own}",
            )
        case CopyCard():
            return voice.say(
                f"copies a card that another seat played this season; without one, {own}",
                f"copie une carte jouée par un adversaire cette saison ; à défaut, {own}",
            )


def ability(described: Ability, voice: Voice) -> str:
    at_once = voice.say("at once, ", "aussitôt, ")
    parts = []
    if described.flowers:
        flowers = voice.count(described.flowers, "flower", "fleur")
        parts.append(at_once + flowers + voice.say(" of your choice", " au choix"))
    if described.flights:
        parts.append(at_once + flights(described.flights, voice))
    if described.points:
        each = (
            voice.say(" for each ", " par ") + voice.say(*_ABILITY_COUNTS[described.per])
            if described.per
            else ""
        )
        if described.most:
            each += voice.say(f", {described.most} at most", f", {described.most} au plus")
        parts.append(voice.say("at the end, ", "à la fin, ") + points(described.points, voice) + each)
    return voice.say("; ", " ; ").join(parts)


def goal_line(content: Content, line: GoalLine, voice: Voice) -> str:
    counted = voice.count(line.at_least or 1, *_GOAL_COUNTS[line.count])
    if line.at_least is None:
        counted = voice.say("for each", "par") + counted.removeprefix("1")
    else:
        counted = voice.say("for at least ", "pour au moins ") + counted
    words = [points(line.points, voice), counted, *_area(content, line.where, voice)]
    if line.generation:
        words.append(
            voice.say(f"(generation {line.generation} only)", f"(génération {line.generation} seulement)")
        )
    return (voice.say("At once: ", "Aussitôt : ") if line.immediate else "") + " ".join(words)


def _area(content: Content, area: Area, voice: Voice) -> list[str]:
    def of(city: str) -> str:
        name = content.cities[city].name.say(voice)
        return voice.say(name, f"d’{name}" if name[0] in "AEIOUÂÉÈÎ" else f"de {name}")

    parts = []
    if area.on == "city":
        parts.append(voice.say("in a city", "dans une ville"))
    if area.on == "milkweed":
        parts.append(voice.say("beside milkweed", "près d’une asclépiade"))
    if area.regions:
        names = voice.say(" or ", " ou ").join(content.regions[r].name.say(voice) for r in area.regions)
        parts.append(voice.say(f"in the {names} region", f"dans la région {names}"))
    parts += [
        f"{voice.say(*words)} {of(getattr(area, side))}"
        for side, words in _SIDES.items()
        if getattr(area, side)
    ]
    if area.near and area.within:
        spaces = voice.count(area.within, "space", "case")
        parts.append(voice.say(f"within {spaces} of ", f"à {spaces} au plus ") + of(area.near))
    elif area.near:
        parts.append(voice.say("in ", "à ") + content.cities[area.near].name.say(voice))
    return [voice.join(parts)] if parts else []


def name(content: Content, card_id: str, voice: Voice) -> str:
    """The name of an action, bonus or life cycle card, or of what a waystation token shows."""
    if card_id == ANY_FLOWER:
        return flower(content, ANY_FLOWER, voice)
    return (content.actions.get(card_id) or content.bonuses.get(card_id) or content.stages[card_id]).name.say(
        voice
    )


def flower(content: Content, flower_id: str, voice: Voice) -> str:
    if flower_id == ANY_FLOWER:
        return voice.say("any flower", "une fleur au choix")
    return content.flowers[flower_id].name.say(voice)


def flowers(content: Content, selection: Sequence[str], voice: Voice) -> str:
    return voice.join(
        [f"{selection.count(kind)} × {flower(content, kind, voice)}" for kind in dict.fromkeys(selection)]
    )


def place(content: Content, space: Space, voice: Voice) -> str:
    if space == content.board.home:
        called = content.pack.home.say(voice)
    elif space in content.board.city:
        called = content.cities[content.board.city[space]].name.say(voice)
    else:
        return space
    # In French a name would change the word before it: "à Chicago" and "au Michoacán", but "en E11".
    return voice.say(f"{called} ({space})", f"{space} ({called})")
