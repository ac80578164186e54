"""The code of another commit, from the git history. It runs on today's dependencies.

with checkout("7deb879") as release, release.server() as old, Server() as new:
    ...
"""

import compileall
import io
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.harness.processes import Server, environment_with

REPOSITORY = Path(__file__).parents[2]
_PACKAGES = ("cli", "workers", "service", "schemas", "treering")


class NotInHistory(LookupError):
    pass


def _git(*arguments):
    done = subprocess.run(["git", "-C", REPOSITORY, *arguments], capture_output=True)
    if done.returncode:
        raise NotInHistory(
            f"git {' '.join(arguments)} failed: {done.stderr.decode().strip()}\n"
            "A release's code comes from the git history. In a shallow clone, run: git fetch --unshallow"
        )
    return done.stdout


@contextmanager
def checkout(revision):
    """Give the `Checkout` of a commit or a tag, in a temporary folder."""
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
    with tempfile.TemporaryDirectory(prefix="treering-") as temporary:
        folder = Path(temporary).resolve()
        with tarfile.open(fileobj=io.BytesIO(_git("archive", commit))) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(archive.extractfile(member).read())
        code = Checkout(commit[:7], folder)
        code.compile()
        # Today's code is installed too, and would pass every test in the release's place.
        imported = code.python("-c", "import treering; print(treering.__file__)")
        assert Path(imported.strip()).is_relative_to(folder), imported
        yield code


class Checkout:
    def __init__(self, commit, folder):
        self.commit, self.folder = commit, folder
        self.environment = {"PYTHONPATH": str(folder)}

    def compile(self):
        """Write its bytecode, as pip would. Under PYTHONDONTWRITEBYTECODE each process would compile it."""
        for package in _PACKAGES:
            compileall.compile_dir(self.folder / package, quiet=2)

    def python(self, *arguments):
        """Run Python with this code on its path, and return what it printed."""
        command = [sys.executable, "-P", *map(str, arguments)]
        done = subprocess.run(
            command, env=environment_with() | self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def treering(self, *arguments):
        return self.python("-m", "cli", *arguments)

    def server(self, *arguments, **settings):
        return Server(*arguments, environment=self.environment, **settings)


WORKING_TREE = Checkout("the working tree", REPOSITORY)
