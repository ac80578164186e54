"""Installing a browser for the page's tests."""

import os
import shutil
import subprocess
import sys


def install(browser, packages):
    """Install the first of `packages` that apt has. It never stops to wait for a password."""
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not all(map(shutil.which, ["apt-get", *as_root[:1]])):
        return
    print(f"Installing {browser} for the page's tests", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], stdout=subprocess.DEVNULL, check=False)
    for package in packages:
        wanted = ["install", "--yes", "--no-install-recommends", package, "fonts-dejavu-core"]
        if subprocess.run([*apt, *wanted], stdout=subprocess.DEVNULL, check=False).returncode == 0:
            return
