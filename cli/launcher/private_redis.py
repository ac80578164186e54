"""A Redis of our own: durable, on a Unix socket that only this user can open."""

import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cli.launcher.child import Child
from cli.launcher.data_folder import DataFolder, FolderInUse
from cli.launcher.failure import CannotStart
from cli.launcher.redis_program import redis_environment, redis_program
from service.storage.redis import keys

_CONFIGURATION = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # A write that a crash cut short was never confirmed to anyone.
    "aof-load-truncated": "yes",
    # Plain commands, because the next start may find another Redis on PATH, and an older Redis or
    # a Valkey refuses the snapshots of a newer one.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}
_STOP_PATIENCE = 10.0
_BLOCK = 1 << 16


class PrivateRedis(Child):
    def __init__(self, folder: DataFolder, lock: int) -> None:
        self.folder = folder
        self._socket_path = folder.socket_path()
        self.url = f"unix://{self._socket_path}"
        configuration = _CONFIGURATION | {"unixsocket": str(self._socket_path)}
        flags = [word for name, value in configuration.items() for word in (f"--{name}", value)]
        # Redis holds the lock as well, so that two of them never write to one folder.
        super().__init__(
            "redis",
            [str(redis_program()), *flags],
            environment=redis_environment(),
            descriptors=[lock],
            log=folder.redis_log,
            folder=folder.path,
        )

    def start(self) -> None:
        self.kill()
        for path in self.folder.append_only_files.glob("*.incr.aof"):
            _cut_trailing_zeros(path)
        super().start()

    def wait_until_ready(self) -> None:
        """Wait for as long as it takes to load the games."""
        while not self._answers():
            if not self.running:
                last_words = self.folder.redis_log.read_text(errors="replace").splitlines()[-5:]
                heading = f"Redis {self.ending}. The end of {self.folder.redis_log}:"
                raise CannotStart("\n".join([heading, *last_words]))
            time.sleep(0.005)

    def record_database(self, url: str) -> None:
        """Tell the roles that are started by hand where the folder's database is, or that it is not used."""
        self._ask("HSET", keys.DATABASE, keys.LOCAL_DATABASE_FIELD, url)

    def _answers(self) -> bool:
        return self._ask("PING").startswith(b"+PONG")

    def _ask(self, *command: str) -> bytes:
        """Send a command without redis-py, which is slow to import. The answer is empty on any failure."""
        words = [word.encode() for word in command]
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            try:
                connection.connect(str(self._socket_path))
                packed = b"".join(b"$%d\r\n%b\r\n" % (len(word), word) for word in words)
                connection.sendall(b"*%d\r\n%b" % (len(words), packed))
                return connection.recv(64)
            except OSError:
                return b""


@contextmanager
def private_redis(data_dir: Path) -> Iterator[PrivateRedis]:
    """Run a Redis on the games in `data_dir`, which is made if need be and must not be in use."""
    folder = DataFolder(data_dir)
    with folder.locked() as lock:
        redis = PrivateRedis(folder, lock)
        try:
            folder.write_redis_url(redis.url)
            redis.start()
            redis.wait_until_ready()
            yield redis
        finally:
            redis.stop(_STOP_PATIENCE)
            folder.redis_url_file.unlink(missing_ok=True)


@contextmanager
def redis_url_of(data_dir: Path) -> Iterator[str]:
    """The URL of the Redis that runs on `data_dir`, or of one started for the moment if none does."""
    with ExitStack() as stack:
        try:
            url = stack.enter_context(private_redis(data_dir)).url
        except FolderInUse as in_use:
            try:
                url = DataFolder(data_dir).redis_url_file.read_text().strip()
            except FileNotFoundError:
                raise in_use from None
        yield url


def _cut_trailing_zeros(path: Path) -> None:
    """A power cut can leave a file longer than what reached the disk, and Redis refuses the padding.

    Every command ends with a line break, so no whole command is touched.
    """
    with path.open("r+b") as file:
        size = end = path.stat().st_size
        while end:
            start = file.seek(max(0, end - _BLOCK))
            kept = len(file.read(end - start).rstrip(b"\0"))
            end = start + kept
            if kept:
                break
        if end < size:
            file.truncate(end)
