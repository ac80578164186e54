import stat

import pytest
from redis import Redis

from cli.launcher.data_folder import FolderInUse
from cli.launcher.failure import CannotStart
from cli.launcher.private_redis import private_redis, redis_url_of


def crash_after_two_writes(folder):
    with private_redis(folder) as redis, Redis.from_url(redis.url) as client:
        client.set("confirmed", b"ends in zeros\0\0")
        client.eval("redis.call('SET', 'last', 1); redis.call('SET', 'very last', 2)", 0)
        redis.kill()
    (append_only_file,) = folder.glob("appendonlydir/*.incr.aof")
    return append_only_file


def test_it_syncs_every_write_evicts_nothing_and_is_closed_to_other_users(tmp_path):
    with private_redis(tmp_path / "data") as redis, Redis.from_url(redis.url) as client:
        assert client.config_get("appendonly", "appendfsync", "maxmemory-policy", "port") == {
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "port": "0",
        }
        folder = redis.folder
        private = [folder.path, folder.socket_path(), folder.redis_url_file]
        assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o700, 0o600, 0o600]
    assert not redis.running
    assert not folder.redis_url_file.exists()


@pytest.mark.parametrize("name", ["plain", "Application Support", "long" * 40, "forêt 100% #1? \"a'"])
def test_any_folder_keeps_its_data_and_its_url_over_a_restart(tmp_path, name):
    with private_redis(tmp_path / name) as first, Redis.from_url(first.url) as client:
        client.set("tree", "oak")
    with private_redis(tmp_path / name) as second, Redis.from_url(first.url) as client:
        assert second.url == first.url
        assert client.get("tree") == b"oak"


@pytest.mark.parametrize("padding", [0, 200_000])
@pytest.mark.parametrize("lost", [3, 14, 30])
def test_a_write_that_a_crash_cut_short_is_dropped_whole(tmp_path, lost, padding):
    file = crash_after_two_writes(tmp_path)
    file.write_bytes(file.read_bytes()[:-lost] + bytes(padding))
    with private_redis(tmp_path) as redis, Redis.from_url(redis.url) as client:
        assert client.mget("confirmed", "last", "very last") == [b"ends in zeros\0\0", None, None]


def test_a_file_damaged_in_the_middle_is_left_alone_and_redis_says_why(tmp_path):
    file = crash_after_two_writes(tmp_path)
    damaged = file.read_bytes().replace(b"*3", b"?3", 1)
    file.write_bytes(damaged)
    with pytest.raises(CannotStart, match=r"(?s)redis\.log.*redis-check-aof"), private_redis(tmp_path):
        pass
    assert file.read_bytes() == damaged


def test_a_folder_takes_one_redis_at_a_time(tmp_path):
    with private_redis(tmp_path) as first:
        with pytest.raises(FolderInUse, match="another --data-dir"), private_redis(tmp_path):
            pass
        assert first.folder.redis_url_file.read_text().strip() == first.url


def test_another_command_borrows_the_running_redis_or_starts_one_for_the_moment(tmp_path):
    with private_redis(tmp_path) as running:
        with redis_url_of(tmp_path) as url, Redis.from_url(url) as client:
            client.set("tree", "oak")
        assert running.running
    with redis_url_of(tmp_path) as url, Redis.from_url(url) as client:
        assert client.get("tree") == b"oak"
    assert not running.folder.socket_path().exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(CannotStart, match="file/data: Not a directory"),
        private_redis(tmp_path / "file/data"),
    ):
        pass


@pytest.mark.parametrize("name", ["LANG", "LC_COLLATE", "LC_ALL"])
def test_it_starts_under_a_locale_that_is_not_installed(tmp_path, monkeypatch, name):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv(name, "xx_YY.UTF-8")
    with private_redis(tmp_path) as redis:
        assert redis.running
