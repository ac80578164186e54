import json
import logging

from service.diagnostics import Formatter
from service.settings import Settings


def test_no_secret_leaves_in_a_message_or_a_traceback():
    secrets = "trs_0a1b trb_abc_0a1b whsec_b2Fr+/= redis://me:b@rk@db/0 unix:///r?password=moss acorn"
    error = ValueError(secrets)
    record = logging.LogRecord(
        "library", logging.ERROR, "", 0, "%s\n\ud800", (secrets,), (ValueError, error, None)
    )
    line = json.loads(Formatter(Settings(api_keys=("acorn",), log_format="json")).format(record))
    hidden = "[hidden] [hidden] [hidden] redis://[hidden]@db/0 unix:///r?password=[hidden] [hidden]"
    assert (line["message"], line["traceback"]) == (f"{hidden}\n?", f"ValueError: {hidden}")
