"""The QR code with which the web page hands a link to a phone. It is no part of the API."""

import segno
from flask import Response

from service.http.endpoint import Routes
from service.http.replies import SECRET, json_reply
from service.http.request import ApiRequest
from service.players.registry import not_a_players_token

route = Routes("Page")

LONGEST_LINK = 400


@route("POST /qr-code", {}, token="required", admin="unused")
def encode_link(request: ApiRequest) -> Response:
    """Answer a player with the code's rows, border included, in which 1 is a dark square.

    The link holds a token, so it comes as the body, which no log keeps.
    """
    if request.player() is None:
        raise not_a_players_token()
    code = segno.make_qr(request.read(LONGEST_LINK), error="m")
    return json_reply({"rows": ["".join(map(str, row)) for row in code.matrix_iter()]}, headers=SECRET)
