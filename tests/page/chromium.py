"""Finding a Chromium for the page's tests. Run as a module, it installs one with apt if it must and can."""

import os
import shutil
import sys

from tests.page.apt import install

# The headless shell is the same engine without the windows, and takes less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = f"the page's tests need one of {', '.join(NAMES)} on PATH, or a browser's path in CHROMIUM"


def find():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))), None)


if __name__ == "__main__":
    if not find():
        install("Chromium", NAMES[:2])  # Not every release has the headless shell.
    if not find():
        print(MISSING, file=sys.stderr)
