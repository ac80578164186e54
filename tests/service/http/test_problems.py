"""With `?text=`, a refusal is told in that language."""

import pytest

from tests.harness.api import refused

PLACE = {"move": {"type": "place", "cell": [3, 0]}}
SEATS = [{"type": "human", "name": "Ash"}, {"type": "human", "name": "Elm"}]


def test_a_refused_move_names_seats_as_the_words_do(api):
    game = api.create(seats=SEATS)
    plain, english, french = (
        refused(game.post("/moves", 1, PLACE, **query), 409, "not_your_turn")["detail"]
        for query in ({}, {"text": "en"}, {"text": "fr"})
    )
    assert ("Ash" in plain, "Ash" in english, "Ash" in french) == (False, True, True)
    assert english != french


@pytest.mark.parametrize(
    ("route", "who", "status", "code", "detail"),
    [
        ("/abort", 0, 403, "forbidden", "Il faut le jeton de l’hôte."),
        (
            "/resign",
            "wrong",
            401,
            "unauthorized",
            "Ce jeton n’est pas de cette partie, ou il a été remplacé.",
        ),
        ("/rematch", 0, 409, "game_not_running", "La revanche attend la fin de la partie."),
    ],
)
def test_the_services_own_refusals_are_told_in_french(api, route, who, status, code, detail):
    assert refused(api.create().post(route, who, text="fr"), status, code)["detail"] == detail


def test_an_unknown_language_is_refused_in_english(api):
    problem = refused(api.create().get(text="de"), 422, "invalid_request")
    assert problem["errors"][0]["pointer"] == "text"
