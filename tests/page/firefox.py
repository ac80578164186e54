"""Finding a Firefox, for the game played in a second engine. Run as a module, it installs one if it must."""

import os
import shutil
import sys

from tests.page.apt import install

NAMES = ("firefox-esr", "firefox")
MISSING = f"this test needs {' or '.join(NAMES)} on PATH, or its path in FIREFOX"


def find():
    return next(filter(None, map(shutil.which, (os.environ.get("FIREFOX", ""), *NAMES))), None)


if __name__ == "__main__":
    if not find():
        install("Firefox", NAMES)
    if not find():
        sys.exit(MISSING)
