"""Importing a bot's function by name, and calling it with its errors caught."""

import sys
import traceback
from collections.abc import Callable, Sequence
from functools import reduce
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

import msgspec

from treering.arguments import encode_json
from treering.wire import Move, Turn

BotFunction = Callable[[Turn], Move | None]

SERVER_PACKAGES = frozenset({"cli", "schemas", "service", "workers"})
"""They are installed beside `treering`, under names that an author may well use too."""


class BotFailed(Exception):
    """The author's code raised, or returned what is not JSON."""

    def __init__(self, summary: str, cause: BaseException | None = None) -> None:
        super().__init__(summary)
        self.summary = summary.encode(errors="replace").decode()
        self.traceback = _authors_traceback(cause) if cause else ""


class CannotLoad(BotFailed):
    """There is no such function, or its module raised as it was imported."""


def load_function(name: str) -> BotFunction:
    """Import `module:function` or `path/to/file.py:function`, relative to the current folder."""
    where, _, attribute = name.rpartition(":")
    if not where or not attribute or (where.startswith(".") and not where.endswith(".py")):
        raise CannotLoad("name a function as module:function, such as mybot:choose for choose in mybot.py")
    folder, module_name = Path.cwd(), where
    if where.endswith(".py") or "/" in where:
        file = Path(where).resolve()
        folder, module_name = file.parent, file.stem
    _import_first_from(folder)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise CannotLoad(f"there is no module {module_name} in {folder}, nor is one installed") from None
        raise CannotLoad(f"importing {module_name} raised {type(error).__name__}", error) from None
    function = reduce(lambda owner, part: getattr(owner, part, None), attribute.split("."), module)  # type: ignore[arg-type,return-value]
    if not callable(function):
        raise CannotLoad(f"{getattr(module, '__file__', None) or module_name} has no function {attribute}")
    return function


def call_function(function: BotFunction, turn: Turn) -> Move | None:
    """Return the function's unchecked move as plain data, or raise `BotFailed`."""
    try:
        returned = function(turn)
    except (Exception, SystemExit) as error:
        raise BotFailed(f"it raised {type(error).__name__}", error) from None
    try:
        move: Move | None = msgspec.json.decode(encode_json(returned))
    except (TypeError, ValueError, RecursionError):
        raise BotFailed(f"it returned a {type(returned).__name__} that cannot be sent as JSON") from None
    return move


class _AuthorsPackageFinder:
    """Imports the author's `service/` rather than the server's, even if it has no `__init__.py`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, [str(self.folder)]) if name in SERVER_PACKAGES else None
        if spec and spec.submodule_search_locations:
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec


def _import_first_from(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    sys.meta_path.insert(0, _AuthorsPackageFinder(folder))
    for loaded in [name for name in sys.modules if name.partition(".")[0] in SERVER_PACKAGES]:
        del sys.modules[loaded]


def _authors_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if f.filename != __file__ and "importlib" not in f.filename]
    return "".join(report.format()).rstrip().encode(errors="replace").decode()
