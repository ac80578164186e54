"""`treering admin`: an admin's actions on a running server."""

import json
from collections.abc import Callable, Sequence

import click

from cli.remote import print_table, require_admin_key, with_admin_client
from treering.client.client import Client
from treering.client.problems import Problem


@click.group()
def admin() -> None:
    """Act on any game, bot or player of a running server, with an admin key."""


@admin.command()
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@with_admin_client
def abort(client: Client, games: Sequence[str]) -> None:
    """End games with no result, even private or rated ones."""
    _for_each(client, games, "Aborted", lambda game: client.game(game).abort())


@admin.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--bot", "are_bots", is_flag=True, help="The ids are those of bots")
@click.option("--player", "are_players", is_flag=True, help="The ids are those of players")
@with_admin_client
def delete(client: Client, ids: Sequence[str], are_bots: bool, are_players: bool) -> None:
    """Delete games that have ended, or bots, or players. It cannot be undone."""
    if are_bots and are_players:
        raise click.UsageError("Give --bot or --player, not both.")
    handle = client.bot if are_bots else client.player if are_players else client.game
    _for_each(client, ids, "Deleted", lambda one: handle(one).delete())


@admin.command()
@click.argument("game", required=False)
@click.argument("seat", type=click.IntRange(0, 15), required=False)
@click.option("--player", metavar="ID", help="Print a further token for this player instead")
@with_admin_client
def token(client: Client, game: str | None, seat: int | None, player: str | None) -> None:
    """Print a new token for a person's seat, and end the old one. Seats count from 0."""
    require_admin_key(client)
    if player and game is None:
        click.echo(client.player(player).add_token()["token"])
    elif game and seat is not None and not player:
        click.echo(client.game(game).replace_token(seat)["token"])
    else:
        raise click.UsageError("Give either GAME and SEAT, or --player ID.")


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


@admin.command()
@click.option("--external-id", metavar="ID", help="Only the player who has this id in your app")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line")
@with_admin_client
def players(client: Client, external_id: str | None, as_json: bool) -> None:
    """List every player, newest first."""
    found = client.players(external_id=external_id)
    if as_json:
        for player in found:
            click.echo(json.dumps(player))
        return
    rows = ((one["id"], one["name"], one["external_id"], one["created_at"][:19] + "Z") for one in found)
    print_table(("ID", "NAME", "EXTERNAL ID", "CREATED"), rows)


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
