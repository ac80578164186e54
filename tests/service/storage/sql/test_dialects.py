"""Opening an SQLite file that another process is making."""

import sqlite3
from contextlib import closing
from threading import Timer

import pytest

from service.storage.sql.dialects import SQLite


@pytest.fixture
def file(tmp_path):
    return tmp_path / "archive.sqlite"


@pytest.fixture
def rival(file):
    with closing(sqlite3.connect(file, check_same_thread=False)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def test_it_waits_for_whoever_came_first(file, rival):
    finishing = Timer(0.1, rival.rollback)
    finishing.start()
    try:
        with closing(SQLite(f"sqlite:///{file}").connect()) as connection:
            assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    finally:
        finishing.join()


def test_it_does_not_wait_for_ever(file, rival, monkeypatch):
    monkeypatch.setattr("service.storage.sql.dialects._LOCK_SECONDS", 0.05)
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        SQLite(f"sqlite:///{file}").connect()
