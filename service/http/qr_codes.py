"""The QR code with which the web page hands a link to a phone."""

import segno
from flask import Blueprint, Response, request

from service.http.bodies import body_of
from service.http.replies import SECRET, json_reply

qr_codes = Blueprint("qr_codes", __name__)

LONGEST_LINK = 400


@qr_codes.post("/qr-code")
def encode_link() -> Response:
    """Answer with the code's rows, border included, in which 1 is a dark square.

    The link holds a token, so it comes as the body, which no log keeps.
    """
    link = b"".join(body_of(request, LONGEST_LINK))
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix_iter()]
    return json_reply({"rows": rows}, headers=SECRET)
