import json

import pytest

from treering.table.json_decoder import Decoder


def outcome(decoder, text):
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        return error.msg, error.pos


@pytest.mark.parametrize("end", ['{"a": [1.5e3, "\\u00e9", null, true]}]', "]", "{'a': 1}]", '"open', "01]"])
def test_a_text_of_many_values_is_read_like_any_other(end):
    decoder, text = Decoder(), "[" + "0," * 40_000 + end
    assert decoder.suited_to(text) is not decoder.suited_to(end)
    assert outcome(decoder.suited_to(text), text) == outcome(json.JSONDecoder(), text)
