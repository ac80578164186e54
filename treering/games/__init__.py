"""The games, by kind. The built-in ones are named here as `--rules` would name any other."""

from treering.games.registry import Registry

KINDS = Registry(
    photosynthesis="treering.games.photosynthesis.rules:Photosynthesis",
    solstice="treering.games.solstice.rules:Solstice",
    mariposas="treering.games.mariposas.rules:Mariposas",
    daybreak="treering.games.daybreak.rules:Daybreak",
)
