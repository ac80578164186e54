"""The folder that holds a private Redis's files. One process uses it at a time."""

import fcntl
import hashlib
import os
import re
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cli.data_paths import ADMIN_KEY_FILE
from cli.launcher.failure import CannotStart

# macOS has room for 103 bytes in a socket's path. These characters need no quoting in a URL, where
# redis-py and Celery would not agree on how to undo it.
_FIT_FOR_A_SOCKET = re.compile(r"[\w./-]{1,100}", re.ASCII)
# The Redis of a launcher that was killed keeps the lock until its watchdog has acted.
_LOCK_PATIENCE = 1.0


class FolderInUse(CannotStart):
    pass


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.redis_log = self.path / "redis.log"
        self.redis_url_file = self.path / "redis.url"
        self.admin_key_file = self.path / ADMIN_KEY_FILE
        self.database_url = f"sqlite:///{self.path / 'archive.sqlite'}"
        self.append_only_files = self.path / "appendonlydir"

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Make the folder and lock it. A child that inherits the descriptor holds the lock too."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise CannotStart(
                f"Cannot keep games in {self.path}: {error.strerror}. Choose another --data-dir."
            ) from None
        try:
            self._take(lock)
            yield lock
        finally:
            os.close(lock)

    def _take(self, lock: int) -> None:
        give_up = time.monotonic() + _LOCK_PATIENCE
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > give_up:
                    holder = os.pread(lock, 20, 0).decode(errors="replace").strip()
                    raise FolderInUse(
                        f"Another Treering (process {holder}) is using {self.path}. "
                        "Stop it, or choose another --data-dir."
                    ) from None
                time.sleep(0.02)
        os.ftruncate(lock, 0)
        os.write(lock, b"%d\n" % os.getpid())

    def socket_path(self) -> Path:
        """Where Redis listens. It is the same at each start, so that clients find their way back."""
        inside = self.path / "redis.sock"
        if _FIT_FOR_A_SOCKET.fullmatch(str(inside)):
            return inside
        return _own_temporary_folder() / f"{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}.sock"

    def ensure_admin_key(self) -> Path:
        """Make an admin key unless the folder has one, and return its file. The folder must be locked."""
        file = self.admin_key_file
        try:
            if not (file.exists() and file.read_bytes().strip()):
                file.touch(mode=0o600)
                file.chmod(0o600)
                file.write_text(f"tra_{secrets.token_hex(20)}\n")
        except OSError as error:
            raise CannotStart(f"Cannot keep an admin key in {file}: {error.strerror}.") from None
        return file

    def write_redis_url(self, url: str) -> None:
        self.redis_url_file.touch(mode=0o600)
        self.redis_url_file.write_text(f"{url}\n")


def _own_temporary_folder() -> Path:
    # Not $TMPDIR, which can itself be too long.
    folder = Path(f"/tmp/treering-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise CannotStart(
            f"Redis's socket belongs in {folder}, which is not yours alone. "
            "Remove it, or choose a --data-dir with a short path and no spaces."
        )
    return folder
