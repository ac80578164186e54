"""A refusal keeps its `detail` for programs, and is told to a player with things by their names."""

import pickle

import msgspec
import pytest

from tests.table.sitting import OPEN, Sitting
from treering.games.refusals import IllegalMove, Reason, Refusal
from treering.games.voice import Voice
from treering.table import commands

ENGLISH, FRENCH = (Voice(language, ["Ash", "{elm}"]) for language in ("en", "fr"))


def refusal_of(attempt, *arguments, **named):
    with pytest.raises(Refusal) as caught:
        attempt(*arguments, **named)
    return caught.value


def local_phase():
    game = Sitting("daybreak")
    game.play()
    return game


@pytest.mark.parametrize(
    ("game", "move", "detail", "english", "french"),
    [
        (
            lambda: Sitting("solstice"),
            {"type": "play", "card": "winter-0"},
            "you do not hold winter-0",
            "You do not hold Winter 0.",
            "Vous n’avez pas la carte 0 d’hiver.",
        ),
        (
            lambda: Sitting("solstice"),
            {"type": "catch", "target": 1},
            "seat 1 is safe: it holds 7 cards",
            "{elm} holds 7 cards, and cannot be caught.",
            "{elm} a 7 cartes, et ne risque rien.",
        ),
        (
            lambda: Sitting("mariposas"),
            {"type": "play", "card": "tailwind"},
            "you do not hold tailwind",
            "You do not hold Tailwind.",
            "Vous n’avez pas la carte Vent arrière.",
        ),
        (
            lambda: Sitting("mariposas"),
            {"type": "play", "card": "nope"},
            "you do not hold nope",
            "You do not hold nope.",
            "Vous n’avez pas la carte nope.",
        ),
        (
            local_phase,
            {"type": "start", "card": "{0}", "stack": 0},
            "'{0}' is not in your hand",
            "'{0}' is not in your hand.",
            "Vous n’avez pas la carte '{0}' en main.",
        ),
        (
            Sitting,
            {"type": "place", "cell": [0, 0]},
            "set-up trees go on the outer ring",
            "Set-up trees go on the outer ring.",
            "Les premiers arbres se placent en lisière.",
        ),
    ],
)
def test_an_illegal_move_is_told_in_both_languages(game, move, detail, english, french):
    refusal = refusal_of(game().play, 0, move)
    assert (refusal.code, refusal.detail) == ("illegal_move", detail)
    assert (refusal.told(ENGLISH), refusal.told(FRENCH)) == (english, french)


def test_a_card_of_daybreak_is_told_by_its_name_and_not_its_id():
    game = local_phase()
    card = game.table.state.players[1].hand[0]
    refusal = refusal_of(game.play, 0, {"type": "start", "card": card, "stack": 0})
    name = game.table.rules.content.cards[card].name.fr
    assert refusal.told(FRENCH) == f"Vous n’avez pas la carte {name} en main."


def test_the_table_s_refusals_are_told_too():
    game, place = Sitting(), {"type": "place", "cell": [3, 0]}
    refusals = [
        refusal_of(game.play, 1, place),
        refusal_of(game.do, commands.undo, 0),
        refusal_of(game.play, 0, place, decision="0"),
        refusal_of(game.play, 0, place, expected_version=0),
        refusal_of(Sitting(seats=[OPEN, OPEN]).play, 0, place),
        refusal_of(Sitting(move_seconds=5).do, commands.undo, 0),
    ]
    game.play()
    refusals.append(refusal_of(game.do, commands.undo, 1))
    game.do(commands.resign, 0)
    refusals.append(refusal_of(game.do, commands.resign, 1))
    assert [refusal.told(FRENCH)[:44] for refusal in refusals] == [
        french[:44]
        for french in (
            "Ce n’est pas votre tour ; la partie attend Ash.",
            "Il n’y a aucun coup à annuler : une pioche, un jet de dé",
            "La partie a avancé depuis que vous avez choisi ce coup.",
            "La partie a avancé entre-temps.",
            "La partie commence quand toutes les places sont prises.",
            "On n’annule pas de coup dans une partie à la pendule.",
            "Le dernier coup est celui de Ash ; vous ne pouvez annuler que les vôtres.",
            "La partie est terminée.",
        )
    ]


def test_a_refusal_with_no_words_is_told_as_its_detail():
    assert IllegalMove("not that").told(FRENCH) == "not that"


def test_a_refusal_with_words_can_be_encoded_and_sent_to_another_process():
    refusal = IllegalMove(Reason("not that", fr="pas {that}", that=lambda voice: "ça"))
    assert msgspec.json.encode(refusal.detail) == b'"not that"'
    assert pickle.loads(pickle.dumps(refusal)).detail == str(refusal) == "not that"
