"""`treering pack`: content packs, with no server."""

from typing import BinaryIO

import click
import msgspec

from cli.rules import KindType, rules_option
from schemas.fields import load
from schemas.json_text import read_json
from schemas.kinds import schemas_of
from treering.games import KINDS
from treering.games.packs import MAX_BYTES, MAX_FAULTS
from treering.games.protocol import AnyRules
from treering.games.refusals import Fault, InvalidRequest, Refusal
from treering.table.setup import settled_options

# Indentation and UTF-32 make a file far larger than the compact JSON that the limit is on.
_MAX_FILE_BYTES = 32 * MAX_BYTES


@click.group()
def pack() -> None:
    """Check a content pack, or print a built-in one."""


@pack.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seats", type=int, help="Check it for this many seats only.  [default: for every number]")
@rules_option
def check(file: BinaryIO, seats: int | None) -> None:
    """Check the pack in FILE as a server would, and list each fault with its path."""
    document = _read(file)
    kind = document.get("kind")
    if not isinstance(kind, str) or kind not in _with_packs():
        raise click.ClickException(f"/kind: a pack says which game it is for: {' or '.join(_with_packs())}")
    rules = KINDS[kind]
    every = rules.seat_counts
    if seats is not None and seats not in every:
        raise click.BadParameter(f"{rules.title} takes {every[0]} to {every[-1]} seats", param_hint="--seats")

    counts = every if seats is None else [seats]
    found: dict[Fault, list[int]] = {}
    for count in counts:
        for fault in _faults(rules, count, document):
            found.setdefault(fault, []).append(count)
    for fault, when in found.items():
        only = "" if set(when) == set(counts) else f" (with {' or '.join(map(str, when))} seats)"
        click.echo(_printable(f"{fault}{only}"))
    if len(found) >= MAX_FAULTS:
        raise click.ClickException(f"the pack has at least {len(found)} faults; mend these and check again")
    if found:
        raise click.ClickException(f"the pack has {len(found)} fault{'s' * (len(found) > 1)}")
    fits = f"{every[0]} to {every[-1]}" if seats is None else seats
    click.echo(f"{document['id']} is a sound {rules.title} pack for {fits} seats.")


@pack.command()
@click.argument("kind", type=KindType())
@click.argument("pack_id", metavar="[ID]", required=False)
@rules_option
def show(kind: str, pack_id: str | None) -> None:
    """Print a built-in pack, the game's first unless ID is given, as a start for your own."""
    packs = KINDS[kind].packs
    if not packs:
        raise click.BadParameter(f"choose {' or '.join(_with_packs())}", param_hint="KIND")
    if pack_id is not None and pack_id not in packs:
        raise click.BadParameter(f"choose {' or '.join(packs)}", param_hint="ID")
    click.echo(msgspec.json.format(msgspec.json.encode(packs[pack_id or next(iter(packs))]())))


def _with_packs() -> list[str]:
    return [kind for kind, rules in KINDS.items() if rules.packs]


def _read(file: BinaryIO) -> dict[str, object]:
    data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise click.ClickException(f"the file is too large: a pack takes at most {MAX_BYTES // 1024} KiB")
    try:
        document = read_json(data)
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    if not isinstance(document, dict):
        raise click.ClickException("a pack is a JSON object, with `format`, `kind` and `id` among its fields")
    return document


def _faults(rules: type[AnyRules], seats: int, document: object) -> list[Fault]:
    try:
        options = load(schemas_of(rules).options(), {"pack": document}, "/options")
        settled_options(rules, seats, options)
    except InvalidRequest as refusal:
        return [Fault(path.removeprefix("/options/pack"), detail) for path, detail in refusal.faults]
    return []


def _printable(line: str) -> str:
    """Escape control characters: a fault can quote the file, and a terminal would obey them."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
