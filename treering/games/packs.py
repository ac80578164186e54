"""Content packs: JSON documents that hold a game's numbers, spaces and cards.

A game subclasses `ContentPack`, lists its own packs in a `BuiltInPacks`, and types its `pack` option as
`PackId | ItsPack`. `Rules.resolve_options` calls `check`, and `Rules.__init__` calls `resolve`. So a pack is
checked only as it comes in, with a new game or an import, and a stricter check never rejects a stored game.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from itertools import islice
from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta

from treering.games.records import Value, matching
from treering.games.refusals import Fault, InvalidRequest, pointer
from treering.games.voice import Voice

MAX_BYTES = 256 * 1024
"""The size of a pack as it stands in a log: compact JSON in UTF-8, however its file was laid out."""

MAX_FAULTS = 200

_ID = matching(
    r"[a-z0-9][a-z0-9_-]*", "made of a to z, 0 to 9, `_` and `-`, and start with a letter or digit"
)
_ONE_LINE = matching(
    r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]*", "one line, with no tab or other control character"
)

Id = Annotated[str, _ID, Meta(max_length=48)]
"""How a pack, and the moves and events of a game played on it, refer to one of its parts."""
PackId = Annotated[str, _ID, Meta(max_length=48, description="The id of a content pack")]
Line = Annotated[
    str,
    _ONE_LINE,
    Meta(min_length=1, max_length=200, description="One line, with no control characters"),
]


class Text(Value, frozen=True, omit_defaults=True):
    """Words that clients show, in any script. Without `fr`, `en` serves both languages."""

    en: Line
    fr: Line | None = None

    def say(self, voice: Voice) -> str:
        return voice.say(self.en, self.fr or self.en)


class ContentPack(Value, frozen=True):
    """What every pack opens with. A game narrows `kind` to its own."""

    format: Annotated[Literal[1], Meta(description="The version of the pack format")]
    kind: str
    id: PackId


PackT = TypeVar("PackT", bound=ContentPack)


class BuiltInPacks(Mapping[str, Callable[[], PackT]], Generic[PackT]):
    """A game's built-in packs, as `Rules.packs`. Each is the file `packs/<id>.json` in the game's package.

    Logs name these packs by id alone, so one that has been released never changes.
    """

    def __init__(self, package: str, pack_type: type[PackT], *ids: str) -> None:
        self._loaders = {name: cache(partial(_load, package, name, pack_type)) for name in ids}

    def __getitem__(self, pack_id: str) -> Callable[[], PackT]:
        return self._loaders[pack_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

    def resolve(self, choice: str | PackT) -> PackT:
        """The pack that `options.pack` names, or is."""
        if not isinstance(choice, str):
            return choice
        if choice not in self:
            detail = f"there is no such built-in pack; choose {' or '.join(self)}, or give a whole pack"
            raise InvalidRequest(Fault("/pack", detail))
        return self[choice]()

    def check(self, choice: str | PackT, find_faults: Callable[[PackT], Iterable[Fault]]) -> PackT:
        """Resolve `options.pack`, or raise `InvalidRequest` pointing into the options.

        `find_faults` points into the pack. It is not run on a built-in pack, which the tests have checked.
        """
        pack = self.resolve(choice)
        if isinstance(choice, str):
            return pack
        if faults := list(_too_large(pack)) or list(islice(find_faults(pack), MAX_FAULTS)):
            document = msgspec.to_builtins(pack)
            raise InvalidRequest(*(fault.named_in(document) for fault in faults)).under("/pack")
        return pack


def duplicates(values: Iterable[Hashable], *path: str | int, field: str | None = "id") -> Iterator[Fault]:
    """A fault for each item of the list at `path` whose `field` has the value of an earlier item's."""
    first: dict[Hashable, int] = {}
    for index, value in enumerate(values):
        if first.setdefault(value, index) != index:
            where = pointer(*path, index, *([field] if field else []))
            yield Fault(where, f"{value!r} is already used by item {first[value]} of this list")


def _load(package: str, pack_id: str, pack_type: type[PackT]) -> PackT:
    return msgspec.json.decode((files(package) / "packs" / f"{pack_id}.json").read_bytes(), type=pack_type)


def _too_large(pack: ContentPack) -> Iterator[Fault]:
    try:
        size = len(msgspec.json.encode(pack))
    except UnicodeEncodeError:
        yield Fault("", "the pack holds half of a surrogate pair, which is not text")
        return
    if size > MAX_BYTES:
        yield Fault(
            "", f"a pack takes at most {MAX_BYTES // 1024} KiB as compact JSON; this has {size} bytes"
        )
