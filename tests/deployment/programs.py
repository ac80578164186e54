"""Programs that only these tests need."""

import os
import shutil

import pytest
from platformdirs import user_cache_path

from cli.launcher.redis_program import install


def program(name):
    """The one on PATH, or else conda-forge's, fetched once. With neither, a test is skipped, except in CI."""
    if found := shutil.which(name):
        return found
    prefix = user_cache_path("treering", ensure_exists=True) / name
    try:
        if not (prefix / "complete").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            install(name, prefix)
            (prefix / "complete").touch()
    except Exception as error:
        reason = f"{name} is not on PATH, and could not be fetched from conda-forge: {error}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return next(str(path) for path in (prefix / "sbin" / name, prefix / "bin" / name) if path.exists())
