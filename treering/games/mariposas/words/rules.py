"""The rules in brief."""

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
