import msgspec
import pytest

from service.http.large_answers import encoded_document
from service.http.replies import json_reply


@pytest.mark.parametrize("moves", [0, 2000, 2001, 4000, 60_000])
def test_an_answer_is_the_same_in_pieces(moves):
    you = {"seat": 0, "legal_moves": [{"n": n} for n in range(moves)], "move_texts": ["Défausser"] * moves}
    whole = msgspec.json.encode({"you": you, "result": None}) + b"\n"
    reply = json_reply(encoded_document({"you": you, "result": None}))
    assert (reply.get_data(), reply.content_length) == (whole, len(whole))
