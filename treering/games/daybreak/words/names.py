"""The names of things. Each entry is English, then French; `|` separates a plural that is not just an s."""

from collections.abc import Iterable

from treering.games.daybreak.pack.content import Content
from treering.games.daybreak.terms import CardId, Deck, Kind, Phase, Power, Track
from treering.games.voice import Voice

POWERS: dict[Power, tuple[str, str]] = {
    "china": ("China", "Chine"),
    "europe": ("Europe", "Europe"),
    "majority_world": ("Majority World", "Monde majoritaire"),
    "united_states": ("United States", "États-Unis"),
}
TRACKS: dict[Track, tuple[str, str]] = {
    "weather_systems": ("Weather systems", "Systèmes météo"),
    "desertification": ("Desertification", "Désertification"),
    "amazon_dieback": ("Amazon dieback", "Dépérissement de l’Amazonie"),
    "arctic_sea_ice": ("Arctic sea ice", "Banquise arctique"),
    "permafrost": ("Permafrost", "Pergélisol"),
    "ocean_acidification": ("Ocean acidification", "Acidification des océans"),
}
PHASES: dict[Phase, tuple[str, str]] = {
    "set_up": ("set-up", "mise en place"),
    "global": ("global phase", "phase mondiale"),
    "local": ("local phase", "phase locale"),
    "emissions": ("emissions phase", "phase des émissions"),
    "crisis": ("crisis phase", "phase des crises"),
    "growth": ("growth phase", "phase de croissance"),
}
DECKS: dict[Deck, tuple[str, str]] = {
    "local_projects": ("local projects", "projets locaux"),
    "global_projects": ("global projects", "projets mondiaux"),
    "crises": ("crises", "crises"),
}
KINDS: dict[Kind, tuple[str, str]] = {
    "transport": ("transport", "transports"),
    "industry": ("industry", "industrie"),
    "agriculture": ("agriculture", "agriculture"),
    "buildings": ("buildings", "bâtiments"),
    "fuel_extraction": ("fuel extraction", "extraction"),
    "waste": ("waste", "déchets"),
    "social": ("social", "sociale"),
    "ecological": ("ecological", "écologique"),
    "infrastructure": ("infrastructure", "infrastructures"),
}
_COUNTED: dict[str, tuple[str, str]] = {
    "demand": ("energy demand|energy demand", "demande d’énergie|demandes d’énergie"),
    "dirty_energy": ("dirty energy|dirty energy", "énergie polluante|énergies polluantes"),
    "clean_energy": ("clean energy|clean energy", "énergie propre|énergies propres"),
    "transport": ("transport emission", "émission des transports|émissions des transports"),
    "industry": ("industry emission", "émission industrielle|émissions industrielles"),
    "agriculture": ("agriculture emission", "émission agricole|émissions agricoles"),
    "buildings": ("buildings emission", "émission des bâtiments|émissions des bâtiments"),
    "fuel_extraction": ("fuel extraction emission", "émission d’extraction|émissions d’extraction"),
    "waste": ("waste emission", "émission des déchets|émissions des déchets"),
    "any_emission": (
        "emission of any kind|emissions of any one kind",
        "émission au choix|émissions d’un type au choix",
    ),
    "social": ("social resilience|social resilience", "résilience sociale|résiliences sociales"),
    "ecological": (
        "ecological resilience|ecological resilience",
        "résilience écologique|résiliences écologiques",
    ),
    "infrastructure": (
        "infrastructure resilience|infrastructure resilience",
        "résilience des infrastructures|résiliences des infrastructures",
    ),
    "any_resilience": (
        "resilience of your choice|resilience of your choice",
        "résilience au choix|résiliences au choix",
    ),
    "communities_in_crisis": (
        "community in crisis|communities in crisis",
        "communauté en crise|communautés en crise",
    ),
    "shelter": ("shelter|shelter", "abri"),
    "extra_uses": ("extra use", "utilisation bonus|utilisations bonus"),
    "trees": ("tree", "arbre"),
    "oceans": ("ocean", "océan"),
    "air_capture": ("air capture token", "jeton de captage|jetons de captage"),
    "recent_emissions": (
        "cube of recent emissions|cubes of recent emissions",
        "cube d’émissions récentes|cubes d’émissions récentes",
    ),
    "thermometer": ("thermometer cube", "cube de température|cubes de température"),
    "face_down_crises": ("face-down crisis|face-down crises", "crise face cachée|crises face cachée"),
    "emissions": ("emission", "émission"),
    "resilience": ("resilience|resilience", "résilience"),
    "cards": ("card", "carte"),
}


def counted(number: int, what: str, voice: Voice) -> str:
    return voice.count(number, *_COUNTED[what])


def plural(what: str, voice: Voice) -> str:
    return counted(2, what, voice).removeprefix("2 ")


def card_name(content: Content, card: CardId, voice: Voice) -> str:
    """Its name, which its copies share, and its id too if the pack gives a different card that name."""
    printed = content.cards[card]
    name = printed.name.say(voice)
    return f"{name} [{printed.id}]" if name in content.shared_names else name


def card_among(content: Content, card: CardId, pile: Iterable[CardId], voice: Voice) -> str:
    """Its name, and which copy it is if an earlier card of `pile` is the same, so that the two differ."""
    printed, copy = content.cards[card], 1
    for other in pile if printed.copies > 1 else ():
        if other == card:
            break
        copy += content.cards[other] is printed
    which = voice.say(f" (copy {copy})", f" (exemplaire {copy})") if copy > 1 else ""
    return card_name(content, card, voice) + which


def card_names(content: Content, cards: Iterable[CardId], voice: Voice) -> str:
    return voice.join([card_name(content, card, voice) for card in cards])


def tag_name(content: Content, tag: str, voice: Voice) -> str:
    return content.pack.tags[tag].say(voice)


def counted_tag(content: Content, number: int, tag: str, voice: Voice) -> str:
    return f"{voice.say(str(number), voice.count(number, 'tag', 'symbole'))} {tag_name(content, tag, voice)}"


def degrees(temperature: float, voice: Voice) -> str:
    return voice.say(f"{temperature} °C", f"{temperature} °C".replace(".", ","))


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def colon(voice: Voice) -> str:
    return voice.say(": ", " : ")
