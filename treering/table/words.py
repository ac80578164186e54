"""The table's own events and status, in English and French."""

from typing import cast

from treering.games.records import Event
from treering.games.result import Result
from treering.games.voice import Language, Voice
from treering.table.events import (
    ClockExpired,
    ClockHeld,
    ClockReleased,
    ClockRestarted,
    GameAborted,
    GameCreated,
    GameFinished,
    GamePaused,
    GameResumed,
    GameStarted,
    MoveUndone,
    SeatFilled,
    SeatResigned,
    SeatsAssigned,
    SeatVacated,
    TableEvent,
    TimeRefunded,
    TokenReplaced,
)
from treering.table.labels import seat_labels
from treering.table.table import Table

_ABORTED = {
    "host": ("The host stops the game.", "L’hôte arrête la partie."),
    "too_many_events": (
        "The game stops: its log has reached the server's limit.",
        "La partie s’arrête : son journal a atteint la limite du serveur.",
    ),
    "declined": ("The challenge is declined.", "Le défi est refusé."),
    "abandoned": (
        "The game stops: nobody has played for too long.",
        "La partie s’arrête : personne n’a joué depuis trop longtemps.",
    ),
}


def voice_of(table: Table, language: Language) -> Voice:
    return Voice(language, seat_labels([seat_state.occupant.name for seat_state in table.seats], language))


def tell_event(table: Table, event: Event, voice: Voice) -> str:
    if type(event) in table.rules.event_types:
        return table.rules.tell_event(event, voice)
    return _tell_table_event(table, cast(TableEvent, event), voice)


def _tell_table_event(table: Table, event: TableEvent, voice: Voice) -> str:
    who = voice.name(getattr(event, "seat", 0))
    match event:
        case GameCreated():
            title, seats = table.rules.title, voice.count(len(event.seats), "seat", "place")
            return voice.say(f"A game of {title} for {seats}.", f"Une partie de {title} à {seats}.")
        case SeatFilled():
            who = _called(table, event.seat, event.player.name, voice)
            return voice.say(f"{who} joins the game.", f"{who} rejoint la partie.")
        case SeatVacated():
            return _tell_vacancy(event, _called(table, event.seat, event.name, voice), voice)
        case SeatsAssigned():
            return voice.say("The game goes on at a new table.", "La partie reprend à une nouvelle table.")
        case TokenReplaced():
            return voice.say(f"{who} gets a new access token.", f"{who} reçoit un nouveau jeton d’accès.")
        case GameStarted():
            return voice.say("The game starts.", "La partie commence.")
        case GamePaused():
            return voice.say("The host pauses the game.", "L’hôte met la partie en pause.")
        case GameResumed():
            return voice.say("The host resumes the game.", "L’hôte reprend la partie.")
        case TimeRefunded():
            seconds = f"{event.ms / 1000:.3f}".rstrip("0").removesuffix(".")
            return voice.say(
                f"{who} gets back {seconds} s lost to the server's delay.",
                f"{who} récupère {seconds.replace('.', ',')} s de retard du serveur.",
            )
        case MoveUndone():
            return voice.say(f"{who} takes back a move.", f"{who} annule un coup.")
        case ClockExpired():
            return voice.say(f"{who} runs out of time.", f"{who} a dépassé son temps.")
        case ClockRestarted():
            return voice.say(f"The clock starts afresh for {who}.", f"La pendule repart de zéro pour {who}.")
        case ClockHeld():
            return _tell_held(who, voice)
        case ClockReleased():
            return voice.say(f"The clock is now on for {who}.", f"La pendule compte désormais pour {who}.")
        case SeatResigned():
            return voice.say(f"{who} resigns.", f"{who} abandonne.")
        case GameFinished():
            return _tell_result(event.result, table.rules.cooperative, voice)
        case GameAborted():
            return voice.say(*_ABORTED[event.reason])


def _called(table: Table, seat: int, name: str | None, voice: Voice) -> str:
    """The label of someone who sat in a seat under `name`, whoever sits there now."""
    names = [seat_state.occupant.name for seat_state in table.seats]
    if names[seat] == name:
        return voice.name(seat)
    names[seat] = name
    return seat_labels(names, voice.language)[seat]


def _tell_vacancy(event: SeatVacated, who: str, voice: Voice) -> str:
    if event.reason == "left":
        return voice.say(f"{who} leaves the table.", f"{who} quitte la table.")
    if event.name is None:
        return voice.say(f"The host frees seat {event.seat}.", f"L’hôte libère la place {event.seat}.")
    return voice.say(f"The host frees the seat of {who}.", f"L’hôte libère la place de {who}.")


def tell_status(table: Table, voice: Voice) -> str:
    if table.result:
        return _tell_result(table.result, table.rules.cooperative, voice)
    if table.status == "aborted":
        return voice.say("The game was stopped.", "La partie a été arrêtée.")
    if table.status == "waiting":
        return voice.say("The game has not started.", "La partie n’a pas commencé.")
    if table.paused:
        return voice.say("The game is paused.", "La partie est en pause.")
    names = voice.join([voice.name(seat) for seat in table.to_move]) or voice.say("nobody", "personne")
    held = [_tell_held(voice.name(seat), voice) for seat in table.to_move if table.seats[seat].clock_held]
    return " ".join([voice.say(f"To move: {names}.", f"À jouer : {names}."), *held])


def _tell_held(who: str, voice: Voice) -> str:
    return voice.say(
        f"{who} has not asked for this rematch yet, so their clock waits.",
        f"{who} n’a pas encore demandé cette revanche : sa pendule attend.",
    )


def _tell_result(result: Result, cooperative: bool, voice: Voice) -> str:
    if cooperative and result.winners:
        return voice.say("Everyone wins.", "Tout le monde gagne.")
    if cooperative:
        return voice.say("Everyone loses.", "Tout le monde perd.")
    winners = voice.join([voice.name(seat) for seat in result.winners])
    scores = ", ".join(f"{voice.name(seat)} {score}" for seat, score in enumerate(result.scores))
    if len(result.winners) == 1:
        return voice.say(f"{winners} wins. Scores: {scores}.", f"{winners} gagne. Scores : {scores}.")
    return voice.say(
        f"{winners} share the win. Scores: {scores}.", f"{winners} gagnent à égalité. Scores : {scores}."
    )
