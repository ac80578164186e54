"""`treering games` and `treering export`: finding a running server's games, and saving them."""

import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from cli.export_file import ExportFile
from cli.remote import print_table, with_client
from treering.client.client import Client
from treering.wire import Json

Command = Callable[..., None]

_FILTERS = (
    click.option("--kind", help="Only this game"),
    click.option("--status", type=click.Choice(["waiting", "running", "finished", "aborted"])),
    click.option("--tag", "tags", multiple=True, help="Only games with this tag. It may be repeated"),
    click.option("--bot", metavar="ID", help="Only games with this bot"),
    click.option("--tournament", metavar="ID", help="Only the games of this tournament"),
    click.option("--player", metavar="ID", help="Only games that this player sits in"),
    click.option("--rated/--unrated", default=None),
    click.option("--since", metavar="TIME", help="Created then or later: a date in UTC, or RFC 3339"),
    click.option("--until", metavar="TIME", help="Created before then"),
    click.option(
        "--scope",
        type=click.Choice(["public", "all"]),
        help="`all` has unlisted and private games too  [default: all, if there is an admin key]",
    ),
)


def _with_filters(command: Command) -> Command:
    for option in reversed(_FILTERS):
        command = option(command)
    return command


@click.command()
@_with_filters
@click.option(
    "--limit", type=click.IntRange(min=0), metavar="N", help="0 for all  [default: 50; all with --json]"
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line")
@with_client
def games(client: Client, has_key: bool, limit: int | None, as_json: bool, **filters: Any) -> None:
    """List a running server's games, newest first."""
    found = client.games(**_settled(filters, has_key))
    limit = (None if as_json else 50) if limit is None else limit or None
    if as_json:
        for game in islice(found, limit):
            click.echo(json.dumps(game))
        return
    rows = [_row(game) for game in islice(found, limit)]
    print_table(("ID", "KIND", "STATUS", "VISIBILITY", "CREATED", "SEATS", "WINNERS", "TAGS"), rows)
    if next(found, None):
        click.echo("There are more. Add --limit 0 to list them all.", err=True)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_with_filters
@click.option("--overwrite", is_flag=True, help="Start FILE afresh, and do not add to it")
@with_client
def export(client: Client, has_key: bool, file: Path, overwrite: bool, **filters: Any) -> None:
    """Save a running server's ended games to FILE, one on each line, with their secrets.

    A name that ends in .gz is compressed. If FILE exists, the games after its last one are added to it, so
    the same command resumes after a break, or fetches what has ended since.
    """
    try:
        saved = ExportFile(file, overwrite)
        if not (saved.all_public or has_key or filters["scope"]):
            raise click.ClickException(
                f"{file} has games that are not public. With no admin key, those since would be skipped for "
                "good. Give --admin-key or the server's --data-dir, or else --scope public."
            )
        lines = client.export_games(cursor=saved.cursor, **_settled(filters, has_key))
        added = saved.add(tqdm(lines, "Saving", unit=" games", delay=1, mininterval=1, leave=False))
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    total = f", which now has {saved.games + added:,}" if saved.games else ""
    click.echo(f"Saved {added:,} game{'s' * (added != 1)} to {file}{total}.")


def _settled(filters: dict[str, Any], has_key: bool) -> dict[str, Any]:
    days = {
        name: f"{filters[name]}T00:00:00Z" for name in ("since", "until") if len(filters[name] or "") == 10
    }
    return filters | days | {"scope": filters["scope"] or ("all" if has_key else "public")}


def _row(game: Json) -> tuple[object, ...]:
    labels = [seat["label"] for seat in game["seats"]]
    winners = [labels[seat] for seat in game["result"]["winners"]] if game["result"] else []
    facts = (game["id"], game["kind"], game["status"], game["visibility"], game["created_at"][:19] + "Z")
    return (*facts, ", ".join(labels), ", ".join(winners), " ".join(game["tags"]))
