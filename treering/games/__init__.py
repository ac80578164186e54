"""The games, by kind. A game is registered by its line here."""

from treering.games.daybreak.rules import Daybreak
from treering.games.mariposas.rules import Mariposas
from treering.games.photosynthesis.rules import Photosynthesis
from treering.games.protocol import AnyRules
from treering.games.solstice.rules import Solstice

KINDS: dict[str, type[AnyRules]] = {
    Photosynthesis.kind: Photosynthesis,
    Solstice.kind: Solstice,
    Mariposas.kind: Mariposas,
    Daybreak.kind: Daybreak,
}
