"""Finding and importing the rules that other people wrote."""

import hashlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from os import environ
from pathlib import Path
from types import ModuleType

from treering.games.protocol import AnyRules, Rules

VARIABLE = "TREERING_RULES"
ENTRY_POINT_GROUP = "treering.games"

_LIBRARY = Path(__file__).parents[1]


class PluginError(Exception):
    """A game cannot be registered. The message is one line, and says what to change."""


def installed() -> Iterator[type[AnyRules]]:
    from importlib.metadata import entry_points  # Slow to import, and the built-in games do without it.

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        package = entry.dist.name if entry.dist else entry.name
        with blamed_on(f"{entry.value} cannot be imported, so mend or uninstall the package {package}"):
            found = entry.load()
        yield from _games_in(found, entry.value)


def named_in_environment() -> Iterator[type[AnyRules]]:
    for name in names_in(environ.get(VARIABLE, "")):
        yield from load(name)


def names_in(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def load(name: str) -> list[type[AnyRules]]:
    """The games in `file.py:Name` or `module:Name`: a class or a list. With no `:Name`, all of them."""
    where, attribute = _split(name)
    file = _file_at(where)
    if file and not file.is_file():
        raise PluginError(f"there is no file {file}; name the rules as FILE:CLASS, such as nim.py:Nim")
    with blamed_on(f"{where} cannot be imported"):
        module = _import_file(file) if file else import_module(where)
        found = getattr(module, attribute, None) if attribute else module
    if found is None:
        defined = " or ".join(rules.__name__ for rules in _defined_in(module)) or "a subclass of SimpleRules"
        raise PluginError(f"{where} has no {attribute}; name {defined}")
    return _games_in(found, name)


def absolute(name: str) -> str:
    """`name` in a form that means the same in any folder."""
    where, attribute = _split(name)
    return f"{_file_at(where) or where}{':' if attribute else ''}{attribute}"


def name_of(rules: type) -> str:
    return f"{file_of(rules) or rules.__module__}:{rules.__qualname__}"


def file_of(rules: type) -> Path | None:
    """Where the class is defined, unless that was at a prompt or in a notebook."""
    file = getattr(sys.modules.get(rules.__module__), "__file__", None)
    return Path(file).resolve() if file else None


@cache
def source_digest(rules: type[AnyRules]) -> str:
    """A hash of a plugin's own file, or of its package's. It is empty for a built-in game."""
    sources: set[Path] = set()
    for base in rules.__mro__[: rules.__mro__.index(Rules)]:
        if (file := file_of(base)) and not file.is_relative_to(_LIBRARY.resolve()):
            sources.update(file.parent.rglob("*.py") if (file.parent / "__init__.py").exists() else [file])
    contents = [source.read_bytes() for source in sorted(sources) if source.is_file()]
    return hashlib.sha256(b"".join(contents)).hexdigest() if contents else ""


@contextmanager
def blamed_on(what: str) -> Iterator[None]:
    """Turn whatever a plugin's code raises into a `PluginError`."""
    try:
        yield
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"{what}: {one_line(error)}") from error


def one_line(error: BaseException) -> str:
    """An exception, with the last line outside Treering and Python's own library that led to it."""
    ours = (str(_LIBRARY), str(Path(traceback.__file__).parent), "<")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours[0])
        and ("-packages" in frame.filename or not frame.filename.startswith(ours))
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {error}".split())[:300] + place


def _split(name: str) -> tuple[str, str]:
    where, colon, attribute = name.rpartition(":")
    return (where, attribute) if colon and attribute.isidentifier() else (name, "")


def _file_at(where: str) -> Path | None:
    """The file that a path means, or a module under the current folder. None for any other module."""
    if where.endswith(".py") or "/" in where or "\\" in where:
        path = Path(where).expanduser().resolve()
        return path / "__init__.py" if path.is_dir() else path
    path = Path.cwd().joinpath(*where.split("."))
    return next((file for file in (path / "__init__.py", Path(f"{path}.py")) if file.is_file()), None)


def _import_file(file: Path) -> ModuleType:
    """Import a file with the package that it is in, if any. It can import the modules beside it."""
    top, inside = file, list[str]()
    if file.name == "__init__.py":
        top = file.parent
    while (top.parent / "__init__.py").is_file() and top.parent != top:
        top, inside = top.parent, [top.stem, *inside]
    if str(top.parent) not in sys.path:
        sys.path.append(str(top.parent))  # Last, so that nothing there hides a module that we need.
    origin, name = top / "__init__.py" if top.is_dir() else top, top.stem
    if not _imports_as(name, origin):
        # Two plugins may both be called game.py, and one may be called chess.py beside the library `chess`.
        name = f"_plugin_{hashlib.sha256(bytes(origin)).hexdigest()[:12]}"
        if name not in sys.modules:
            spec = spec_from_file_location(name, origin)
            if spec is None or spec.loader is None:
                raise PluginError(f"{file} is not a Python file")
            sys.modules[name] = module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
    return import_module(".".join([name, *inside]))


def _imports_as(name: str, file: Path) -> bool:
    spec = find_spec(name) if name.isidentifier() and name != "__main__" else None
    return bool(spec and spec.origin and Path(spec.origin).resolve() == file)


def _games_in(found: object, name: str) -> list[type[AnyRules]]:
    games: Sequence[object] = found if isinstance(found, list | tuple) else [found]
    if isinstance(found, ModuleType):
        games = _defined_in(found)
    rules = [game for game in games if isinstance(game, type) and issubclass(game, Rules)]
    if not rules or len(rules) < len(games):
        raise PluginError(f"{name} is not a game; name a subclass of SimpleRules or Rules from treering.sdk")
    return rules


def _defined_in(module: ModuleType) -> list[type[AnyRules]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Rules)
        and "kind" in vars(value)
        and f"{value.__module__}.".startswith(f"{module.__name__}.")
    ]
