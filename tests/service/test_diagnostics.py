import json
import logging

from service.diagnostics import Formatter
from service.settings import Settings


def test_no_secret_leaves_in_a_message_or_a_traceback():
    secrets = (
        "trs_0a1b trb_abc_0a1b trp_abc_0a1b whsec_b2Fr+/= redis://me:b@rk@db/0 unix:///r?password=moss acorn"
    )
    error = ValueError(secrets)
    record = logging.LogRecord(
        "library", logging.ERROR, "", 0, "%s\n\ud800", (secrets,), (ValueError, error, None)
    )
    line = json.loads(Formatter(Settings(api_keys=("acorn",), log_format="json")).format(record))
    hidden = "[hidden] [hidden] [hidden] [hidden] redis://[hidden]@db/0 unix:///r?password=[hidden] [hidden]"
    assert (line["message"], line["traceback"]) == (f"{hidden}\n?", f"ValueError: {hidden}")


def test_admin_keys_and_the_keys_in_files_are_hidden_too(tmp_path):
    (tmp_path / "api").write_text("oak, oaken  # ours\n")
    (tmp_path / "admin").write_text("birch\n")
    files = {"api_keys_file": str(tmp_path / "api"), "admin_keys_file": str(tmp_path / "admin")}
    formatter = Formatter(Settings(admin_keys=("elm",), log_format="json", **files))
    record = logging.LogRecord("library", logging.DEBUG, "", 0, "oaken birch elm tra_0a ours", (), None)
    assert json.loads(formatter.format(record))["message"] == "[hidden] " * 4 + "ours"
