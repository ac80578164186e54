import pytest
from redis import Redis

from cli.launcher.failure import CannotStart
from cli.launcher.given_redis import check_redis, risks, warn_about_redis, without_secrets
from cli.launcher.private_redis import private_redis


@pytest.fixture
def given(tmp_path):
    with private_redis(tmp_path) as redis, Redis.from_url(redis.url) as client:
        yield redis.url, client


def test_a_durable_redis_gets_no_warning(redis_url, capsys):
    check_redis(redis_url)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("CONFIG SET appendonly no", "has no append-only file"),
        ("CONFIG SET appendfsync everysec", "has appendfsync everysec"),
        ("CONFIG SET maxmemory-policy allkeys-lru", "has maxmemory-policy allkeys-lru"),
        ("CONFIG SET maxmemory 1", "is full"),
        ("ACL SETUSER default -config", "does not tell its settings"),
        ("ACL SETUSER default -config -info", "does not tell its settings"),
    ],
)
def test_a_setting_that_can_lose_games_gets_one_warning(given, capsys, command, warning):
    url, client = given
    client.execute_command(*command.split())
    check_redis(url)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"Warning: the Redis at {url} {warning}")


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("resetchannels", "PUBLISH, SUBSCRIBE"),
        ("-@stream", "XADD, XRANGE"),
        ("-@scripting", "EVAL"),
        ("resetkeys ~treering:*", "LPUSH, BRPOP"),
    ],
)
def test_a_missing_permission_is_named(given, rules, named):
    url, client = given
    client.execute_command("ACL", "SETUSER", "default", *rules.split())
    with pytest.raises(CannotStart, match=f"run {named} on .* these ACL rules"):
        check_redis(url)


def test_an_old_version_is_named():
    facts = {"redis_version": "6.2.14", "appendfsync": "always"}
    assert list(risks(facts)) == ["is version 6.2.14. Treering needs 7 or later."]


def test_a_wrong_password_is_reported_and_not_repeated(given):
    url, client = given
    client.config_set("requirepass", "acorn")
    with pytest.raises(CannotStart, match="password") as refusal:
        check_redis(url.replace("://", "://:chestnut@"))
    assert "chestnut" not in refusal.value.message


def test_a_role_waits_for_a_redis_that_is_not_there_yet(tmp_path, capsys):
    warn_about_redis(f"unix://{tmp_path}/absent.sock")
    assert "will keep trying" in capsys.readouterr().err


@pytest.mark.parametrize(
    "url",
    ["acorn@localhost:6379", "http://:acorn@localhost", "redis://:acorn/1@localhost", "redis://:acorn#@x"],
)
def test_a_url_that_cannot_be_read_is_refused_and_not_repeated(url):
    with pytest.raises(CannotStart, match="cannot be read") as refusal:
        warn_about_redis(url)
    assert "acorn" not in refusal.value.message


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("redis://db:6379/0", "redis://db:6379/0"),
        ("rediss://user:acorn@db/0", "rediss://db/0"),
        ("redis://:ac@orn@db/0", "redis://db/0"),
        ("unix:///run/redis.sock?password=acorn", "unix:///run/redis.sock"),
        ("redis://db/0?password=ac@orn", "redis://..."),
    ],
)
def test_a_url_is_shown_without_its_password(url, shown):
    assert without_secrets(url) == shown
