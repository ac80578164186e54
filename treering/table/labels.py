"""Labels: names as they are safe to show. A name itself is stored and returned as it was sent."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import get_args

from treering.games.voice import Language, Voice
from treering.table.seats import LEVELS

_LINE_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_RUN_OF_SPACES = re.compile(r"(\s)\s+")
# Persian, Indic and Mongolian spelling need the first three, and emoji need the joiner and the tags.
_FORMAT_IN_SPELLING = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
# Letters and symbols that fonts draw as nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# Marks that change nothing that a reader would notice: the grapheme joiner and variation selectors.
_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The usual stand-ins for Latin letters.
_LOOK_ALIKES = {
    "a": "АаΑαɑ",
    "b": "ВΒ",
    "c": "Ссϲ",
    "d": "ԁ",
    "e": "ЕеΕ",
    "g": "ɡց",
    "h": "НһΗհ",
    "i": "іιı",
    "j": "Јјϳ",
    "k": "КΚ",
    "l": "I1|ІӀӏΙǀ",
    "m": "МΜ",
    "n": "Νո",
    "o": "0ОоΟοօ",
    "p": "РрΡρ",
    "q": "ԛ",
    "r": "г",
    "s": "Ѕѕ",
    "t": "ТΤ",
    "u": "υս",
    "v": "νѵ",
    "w": "ԝ",
    "x": "ХхΧχ",
    "y": "УуҮүΥγ",
    "z": "Ζ",
}
_TO_LATIN = {ord(alike): latin for latin, alikes in _LOOK_ALIKES.items() for alike in alikes}
_ID_CHARACTERS = 6


@lru_cache(maxsize=16_384)
def cleaned(name: str) -> str:
    """Return a name on one line, with no control or direction characters. Empty if nothing would be seen.

    >>> cleaned(" Ash\\nElm\\u202e "), cleaned("\\u3164"), cleaned("山田\\u3000花子") == "山田\\u3000花子"
    ('Ash Elm', '', True)
    """
    kept = "".join(filter(_is_safe, _LINE_BREAKS.sub(" ", name)))
    kept = _RUN_OF_SPACES.sub(r"\1", kept).strip()
    return kept if any(unicodedata.category(one)[0] not in "MZ" for one in _visible(kept)) else ""


def seat_labels(names: Sequence[str | None], language: Language = "en") -> tuple[str, ...]:
    """Return a label for each seat. One with no name is called by its number, which no name can take.

    >>> seat_labels(["Fir", "Fir", " ", "Seat 2"])
    ('Fir', 'Fir (2)', 'Seat 2', 'Seat 2 (2)')
    """
    return _seat_labels(tuple(names), language)


@lru_cache(maxsize=4096)
def _seat_labels(names: tuple[str | None, ...], language: Language) -> tuple[str, ...]:
    labels = [cleaned(name or "") for name in names]
    unnamed = [seat for seat, label in enumerate(labels) if not label]
    taken = {_appearance(Voice(one).name(seat)) for seat in unnamed for one in get_args(Language)}
    repeats = []
    for seat, label in enumerate(labels):
        if label and _appearance(label) in taken:
            repeats.append(seat)
        taken.add(_appearance(label))
    for seat in repeats:
        numbered = (f"{labels[seat]} ({number})" for number in count(2))
        labels[seat] = next(label for label in numbered if _appearance(label) not in taken)
        taken.add(_appearance(labels[seat]))
    return tuple(label or Voice(language).name(seat) for seat, label in enumerate(labels))


def competitor_labels(names: Mapping[str, str]) -> dict[str, str]:
    """Return a label for each competitor in a ranking, given their names by `<type>:<id>`.

    A built-in level keeps its name, whether or not it is listed. Anyone who could pass for a level or for
    another competitor also shows a type and an id, so it gains nothing to have taken a name first.

    >>> list(competitor_labels({"ai:hard": "hard", "bot:k3xqa7mm": "Hard", "bot:p2wd": "Acorn"}).values())
    ['hard', 'Hard (bot k3xqa7)', 'Acorn']
    """
    levels = {f"ai:{level}": level for level in LEVELS}
    plain = {competitor: cleaned(name) for competitor, name in names.items() if competitor not in levels}
    shown = {competitor: 0 if name else _ID_CHARACTERS for competitor, name in plain.items()}
    while True:
        labels = {one: _with_id(name, one, shown[one]) for one, name in plain.items()} | levels
        uses = Counter(map(_appearance, labels.values()))
        alike = [one for one in plain if uses[_appearance(labels[one])] > 1 and shown[one] < len(one)]
        if not alike:
            return {competitor: labels[competitor] for competitor in names}
        # A name that copies another's label gives way first.
        copies = {_appearance(labels[one]) for one in alike if not shown[one]}
        for competitor in [one for one in alike if not shown[one] or _appearance(labels[one]) not in copies]:
            shown[competitor] += _ID_CHARACTERS


def _with_id(name: str, competitor: str, characters: int) -> str:
    if not characters:
        return name
    competitor_type, _, competitor_id = competitor.partition(":")
    identity = f"{competitor_type} {competitor_id[:characters]}"
    return f"{name} ({identity})" if name else identity


def _is_safe(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return bool(_FORMAT_IN_SPELLING.match(character))
    return character not in _FILLERS


def _visible(text: str) -> str:
    return _UNSEEN_MARKS.sub("", _FORMAT_IN_SPELLING.sub("", text))


@lru_cache(maxsize=16_384)
def _appearance(label: str) -> str:
    """Return what is equal for labels that a reader could take for one another."""
    letters = unicodedata.normalize("NFKD", _visible(label))
    if letters.isupper():  # Among capitals an I is taken for an i, and elsewhere for an l.
        letters = letters.replace("I", "i")
    return " ".join(letters.translate(_TO_LATIN).casefold().split())
