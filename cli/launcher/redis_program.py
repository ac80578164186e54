"""Finds a Redis server to run: one on PATH, or else conda-forge's, fetched once."""

import fcntl
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import click
from platformdirs import user_cache_path

from cli.launcher.failure import CannotStart

OLDEST_REDIS = 7


def redis_program() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= OLDEST_REDIS:
            return Path(found).absolute()
    try:
        return _fetched(user_cache_path("treering").absolute())
    except Exception as error:  # rattler's errors have no base class of their own
        raise CannotStart(
            f"No Redis {OLDEST_REDIS} or later is on PATH, and none could be fetched from conda-forge: "
            f"{str(error).strip()}\nInstall redis-server or valkey-server, or give --redis-url."
        ) from error


def redis_environment() -> dict[str, str]:
    """Redis exits if the environment names a locale that is not installed, as it often does over ssh."""
    return {**os.environ, "LC_ALL": "C"}


def _major_version(program: str) -> int:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return 0
    version = re.search(rb"\bv=(\d+)\.", answer.stdout)
    return int(version[1]) if version else 0


def _fetched(cache: Path) -> Path:
    prefix = cache / "redis"
    program, complete = prefix / "bin" / "redis-server", prefix / "complete"
    if complete.exists() and program.exists():
        return program
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "redis.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # Whoever held the lock may have finished the job, or died halfway through it.
        if not (complete.exists() and program.exists()):
            click.echo(
                f"No Redis {OLDEST_REDIS} or later is on PATH. Fetching conda-forge's, once, into {prefix}",
                err=True,
            )
            shutil.rmtree(prefix, ignore_errors=True)
            install(f"redis-server >={OLDEST_REDIS}", prefix)
            complete.touch()
    return program


def install(package: str, prefix: Path) -> None:
    """Put one of conda-forge's packages, and all that it needs, under `prefix`."""
    # Most starts need neither, and both are slow to load.
    import asyncio

    import rattler

    async def fetch(downloads: Path) -> None:
        packages = await rattler.solve(
            ["conda-forge"],
            [package],
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, prefix, cache_dir=downloads / "packages", show_progress=False)

    with tempfile.TemporaryDirectory(dir=prefix.parent, ignore_cleanup_errors=True) as downloads:
        asyncio.run(fetch(Path(downloads)))
