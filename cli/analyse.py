"""`treering analyse`: where an exported game was won and lost, with no server."""

import sys
from collections.abc import Iterator
from typing import BinaryIO, get_args

import click

from cli.rules import rules_option
from cli.terminal import echo_json, echo_lines
from treering.analysis.effort import THINK_MS
from treering.analysis.moves import JudgedMove, judge_moves, require_analysable
from treering.analysis.report import add_labels, report
from treering.analysis.turns import turns_after
from treering.games.refusals import Refusal
from treering.games.voice import Language, Voice
from treering.table.importing import checked
from treering.table.log import Entry, Json
from treering.table.reading import MAX_BYTES, read_export
from treering.table.table import Table, fold_log
from treering.table.words import voice_of


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--think-ms",
    type=click.IntRange(1, 60_000),
    default=THINK_MS,
    show_default=True,
    metavar="N",
    help="The work for each move, in ms on a usual core. The same N gives the same analysis.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every move, as a server answers.")
@click.option("--language", type=click.Choice(get_args(Language)), help="Of the labels.  [default: en]")
@rules_option
def analyse(file: BinaryIO, think_ms: int, as_json: bool, language: Language | None) -> None:
    """Find the mistakes in a game that has ended.

    FILE is an export from a server or the arena, or - for standard input.
    """
    try:
        log = read_export(file.read(MAX_BYTES + 1), whole=True)
        checked(log)
        end = fold_log(log.entries)
        require_analysable(end)
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    analysis = report(end, _judged(end, log.entries, think_ms))
    if language or not as_json:
        add_labels(analysis, end, log.entries, language or "en")
    if as_json:
        echo_json(analysis)
    else:
        echo_lines(_in_words(analysis, voice_of(end, language or "en")))


def _judged(end: Table, entries: list[Entry], think_ms: int) -> list[JudgedMove]:
    moves: list[JudgedMove] = []
    with click.progressbar(length=end.version, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for step in judge_moves(turns_after(Table.blank(end.setup), entries), think_ms):
            moves += step.moves
            bar.update(step.version - bar.pos)
        bar.update(end.version - bar.pos)
    return moves


def _in_words(analysis: Json, voice: Voice) -> Iterator[str]:
    verdicts = {"mistake": voice.say("mistake", "erreur"), "blunder": voice.say("blunder", "gaffe")}
    for move in analysis["moves"]:
        if verdict := verdicts.get(move["verdict"]):
            name = voice.name(move["seat"])
            yield f"{move['seq']:>5}  {verdict:<7} {-move['loss']:>6.1f}  [{name}] {move['text']}"
            yield f"{'':>23}{voice.say('Better:', 'Mieux :')} {move['best_text']}"
    if analysis["unit"] == "points":
        yield voice.say(
            "Losses are in points of the final margin.", "Les pertes sont en points d’écart final."
        )
    else:
        yield voice.say(
            "Losses are in points of the chance of winning.",
            "Les pertes sont en points de chances de gagner.",
        )
    for seat in analysis["seats"]:
        name = voice.name(seat["seat"])
        mean, mistakes, blunders = seat["mean_loss"], seat["mistakes"], seat["blunders"]
        yield voice.say(
            f"{name}: mean loss {mean:.2f}, mistakes {mistakes}, blunders {blunders}",
            f"{name} : perte moyenne {mean:.2f}, erreurs {mistakes}, gaffes {blunders}",
        )
