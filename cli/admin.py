"""`treering admin`: an admin's actions on a running server."""

import json
from collections.abc import Callable, Sequence

import click

from cli.remote import print_table, require_admin_key, with_admin_client
from treering.client.client import Client
from treering.client.problems import Problem


@click.group()
def admin() -> None:
    """Act on any game or bot of a running server, with an admin key."""


@admin.command()
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@with_admin_client
def abort(client: Client, games: Sequence[str]) -> None:
    """End games with no result, even private or rated ones."""
    _for_each(client, games, "Aborted", lambda game: client.game(game).abort())


@admin.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--bot", "are_bots", is_flag=True, help="The ids are those of bots")
@with_admin_client
def delete(client: Client, ids: Sequence[str], are_bots: bool) -> None:
    """Delete games that have ended, or bots. It cannot be undone."""
    _for_each(
        client, ids, "Deleted", lambda one: (client.bot(one) if are_bots else client.game(one)).delete()
    )


@admin.command()
@click.argument("game")
@click.argument("seat", type=click.IntRange(0, 15))
@with_admin_client
def token(client: Client, game: str, seat: int) -> None:
    """Print a new token for a person's seat, and end the old one. Seats count from 0."""
    require_admin_key(client)
    click.echo(client.game(game).replace_token(seat)["token"])


@admin.command()
@click.option("--kind", help="Only those that play this game")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line")
@with_admin_client
def bots(client: Client, kind: str | None, as_json: bool) -> None:
    """List every bot, newest first."""
    found = client.bots(kind, scope="all")
    if as_json:
        for bot in found:
            click.echo(json.dumps(bot))
        return
    rows = (
        (
            bot["id"],
            bot["name"],
            ",".join(bot["kinds"]),
            "yes" if bot["public"] else "no",
            bot["last_answered_at"],
            bot["url"],
        )
        for bot in found
    )
    print_table(("ID", "NAME", "KINDS", "PUBLIC", "LAST ANSWERED", "URL"), rows)


def _for_each(client: Client, ids: Sequence[str], done: str, act: Callable[[str], object]) -> None:
    """Act on each id. One that is refused is named, and does not stop the rest."""
    require_admin_key(client)
    failed = False
    for one in ids:
        try:
            act(one)
        except Problem as problem:
            failed = True
            click.echo(f"Error: {one}: {problem}", err=True)
        else:
            click.echo(f"{done} {one}.")
    if failed:
        raise click.exceptions.Exit(1)
