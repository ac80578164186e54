"""Valid packs that make a position, a turn or a list of moves as large as the formats allow."""

from string import ascii_uppercase

from treering.games import KINDS
from treering.games.records import plain


def _effect(kind, amount=20, **more):
    return {"type": kind, "amount": amount, **more}


def _daybreak(*actions, crowded=False):
    """The built-in pack with these actions on the starting projects."""
    pack = plain(KINDS["daybreak"].packs["earth"]())
    tag = next(iter(pack["tags"]))
    for board in [*pack["powers"].values(), pack["solo"]]:
        for project, (effects, more) in zip(board["projects"], actions, strict=False):
            effects = [effect | {"per": tag} for effect in effects]
            project |= {"tags": [tag] * 6, "action": {"effects": effects, "limit": 9, **more}}
    if crowded:
        projects, crises = pack["local_projects"], pack["crises"]
        pack["local_projects"] = [
            projects[n % len(projects)] | {"id": f"p{n}", "copies": 1 + (n < 100), "tags": [tag] * 6}
            for n in range(300)
        ]
        pack["crises"] = [
            crises[n % len(crises)] | {"id": f"c{n}", "copies": 9, "asks": {"cards": 8}} for n in range(100)
        ]
    return pack | {"id": "heavy"}


def _mariposas():
    """400 spaces, 40 goals a season, six long flights a card, and butterflies that breed for one flower."""
    pack = plain(KINDS["mariposas"].packs["monarch-1"]())
    rows = [[f"{'SPELN'[y // 4]}{'abcgl'[(x + y) % 5]}^" for x in range(20)] for y in range(20)]
    pack["cities"] = []
    for n in range(40):
        x, y = n % 8 * 2 + 2, n // 8 * 4 + 1
        rows[y][x] = rows[y][x][0] + "#"
        pack["cities"].append(
            {"id": f"c{n}", "name": {"en": f"City {n}"}, "space": f"{ascii_uppercase[x]}{y + 1}"}
        )
    rows[19][10] = "@@"
    for season in ("spring", "summer", "autumn"):
        goals = [
            [
                {
                    "count": count,
                    "points": 2,
                    "where": {
                        "near": f"c{n}",
                        "within": 17 + line,
                        "regions": ["south", "plains", "east", "lakes", "north"],
                        "south_of": "c0",
                        "east_of": "c0",
                    },
                }
                for line, count in enumerate(("butterflies", "flock", "spaces", "hatchings"))
            ]
            for n in range(40)
        ]
        pack[season] = {
            "turns": 12,
            "goals": [
                {"id": f"{season}{n}", "name": {"en": "Goal"}, "lines": lines}
                for n, lines in enumerate(goals)
            ],
        }
    cards = [{"type": "flights", "flights": [12] * 6}] * 10 + [
        {"type": kind, "flight": 12} for kind in ("copy", "repeat") * 3
    ]
    return pack | {
        "id": "heavy",
        "map": [" ".join(row) for row in rows],
        "waystations": (pack["waystations"] * 3)[:40],
        "generations": [{"markers": 6, "on_goal": 0, "alike": 1, "any": 6}] * 4,
        "hand": 4,
        "action_cards": [
            card | {"id": f"a{n}", "name": {"en": f"Card {n}"}, "copies": 8} for n, card in enumerate(cards)
        ],
    }


_USES = ([_effect("add", what="extra_uses")] * 4, {})
_SHELTER = ([_effect("add", 1, what="shelter"), _effect("add", 1, what="clean_energy")], {})
_DRAW = ([_effect("draw")], {})
_CRISES = ([_effect("add", what="face_down_crises"), _effect("reveal")] * 2, {})

HEAVY_PACKS = {
    "extra uses": _daybreak(_USES, _SHELTER, ([_effect("add", 1, what="trees")], {})),
    "huge hands": _daybreak(_USES, _DRAW, ([_effect("add", 1, what="trees")], {"cost": 5}), crowded=True),
    "cards back and forth": _daybreak(
        _USES,
        _DRAW,
        ([_effect("recover", 1), _effect("add", 1, what="trees")], {}),
        ([_effect("give", 1), _effect("add", 1, what="oceans")], {}),
        crowded=True,
    ),
    "many crises": _daybreak(_USES, _DRAW, _CRISES, crowded=True),
    "wide map": _mariposas(),
}
