"""Finding a Chromium for the page's tests. Run as a module, it installs one with apt if it must and can."""

import os
import shutil
import subprocess
import sys

# The headless shell is the same engine without the windows, and takes less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = f"the page's tests need one of {', '.join(NAMES)} on PATH, or a browser's path in CHROMIUM"


def find():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))), None)


def install():
    """It never asks for a password: `make test` must not stop to wait for one."""
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not all(map(shutil.which, ["apt-get", *as_root[:1]])):
        return
    print("Installing Chromium for the page's tests", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], stdout=subprocess.DEVNULL, check=False)
    for package in NAMES[:2]:  # Not every release has the headless shell.
        wanted = ["install", "--yes", "--no-install-recommends", package, "fonts-dejavu-core"]
        if subprocess.run([*apt, *wanted], stdout=subprocess.DEVNULL, check=False).returncode == 0:
            return


if __name__ == "__main__":
    if not find():
        install()
    if not find():
        print(MISSING, file=sys.stderr)
