"""The language and the names in which a game is put into words."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Language = Literal["en", "fr"]


class Voice(Struct, frozen=True):
    language: Language = "en"
    names: Sequence[str | None] = ()

    def say(self, en: str, fr: str | None = None) -> str:
        """Choose between two phrasings. Without `fr`, `en` serves both languages."""
        return fr if self.language == "fr" and fr is not None else en

    def name(self, seat: int) -> str:
        given = self.names[seat] if seat < len(self.names) else None
        return given or self.say(f"Seat {seat}", f"Place {seat}")

    def count(self, number: int, en: str, fr: str | None = None) -> str:
        """A number with its noun: `count(2, "card", "carte")`. Give `"city|cities"` for odd plurals."""
        one, _, many = self.say(en, fr).partition("|")
        singular = abs(number) < 2 if self.language == "fr" else abs(number) == 1
        return f"{number} {one if singular else many or one + 's'}"

    def join(self, items: Sequence[str]) -> str:
        """A list as in a sentence: "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.say('and', 'et')} {items[-1]}"
