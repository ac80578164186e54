"""`treering games` and `treering export`, and the client's methods behind them."""

import gzip
import json
import secrets

import duckdb
import httpx
import pytest
from click.testing import CliRunner

from cli.main import main
from tests.harness.api import HUMAN, ok
from tests.harness.waiting import wait_until
from treering import Client


@pytest.fixture
def run(server):
    def treering(*arguments, status=0, folder=server.data_dir):
        where = ["--server", server.url, *(["--data-dir", folder] if folder else [])]
        result = CliRunner().invoke(main, list(map(str, [*arguments, *where])), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return treering


@pytest.fixture
def tag():
    return secrets.token_hex(8)


@pytest.fixture
def finish(api, run, tag):
    def finish(loser=0, **more):
        game = api.create(seats=[{"type": "human", "name": "Ash\u2028\x1b[2J"}, HUMAN], tags=[tag], **more)
        ok(game.post("/resign", loser))
        wait_until(lambda: game.id in run("games", "--tag", tag, "--status", "finished"), 60, 0.2)
        return game

    return finish


def lines_in(file):
    content = file.read_bytes()
    return (gzip.decompress(content) if file.suffix == ".gz" else content).split(b"\n")[:-1]


def test_games_lists_private_games_with_the_admin_key_and_public_ones_without(
    run, finish, tag, monkeypatch, tmp_path
):
    private, public = finish(visibility="private"), finish(visibility="public")
    table = run("games", "--tag", tag, "--since", "2020-01-01")
    assert [line.split()[0] for line in table.splitlines()] == ["ID", public.id, private.id]
    assert "\x1b" not in table
    assert "There are more" in run("games", "--tag", tag, "--limit", 1)
    assert "since" in run("games", "--since", "yesterday", status=1)

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert json.loads(run("games", "--tag", tag, "--json", folder=None))["id"] == public.id


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz"])
def test_export_resumes_a_file_that_was_cut_short_and_adds_the_games_since(run, finish, tag, tmp_path, name):
    file, games = tmp_path / name, [finish(), finish()]
    assert run("export", file, "--tag", tag) == f"Saved 2 games to {file}.\n"
    games.append(finish(loser=1))
    assert run("export", file, "--tag", tag) == f"Saved 1 game to {file}, which now has 3.\n"
    whole = lines_in(file)
    assert [json.loads(line)["game"]["id"] for line in whole] == [game.id for game in games]

    file.write_bytes(file.read_bytes()[:-30])
    assert "Saved 1 game" in run("export", file, "--tag", tag)
    assert "Saved 0 games" in run("export", file, "--tag", tag)
    assert lines_in(file) == whole


@pytest.mark.parametrize("name", ["notes.txt", "notes.gz"])
@pytest.mark.parametrize(
    "content", [b"my notes", b'{"format":1,"kind":"solstice"}\n', gzip.compress(b"notes\n")]
)
def test_export_leaves_another_file_alone(run, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert "--overwrite" in run("export", tmp_path / name, status=1)
    assert (tmp_path / name).read_bytes() == content


def test_export_does_not_skip_private_games_for_want_of_the_key(run, finish, tag, tmp_path, monkeypatch):
    finish(visibility="private")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for file in (tmp_path / "games.jsonl", tmp_path / "games.jsonl.gz"):
        run("export", file, "--tag", tag)
        assert "--admin-key" in run("export", file, "--tag", tag, folder=None, status=1)


def test_the_manuals_query_gives_the_win_rate_by_seat(run, finish, tag, tmp_path, monkeypatch, pytestconfig):
    for loser in (0, 1, 1, 1):
        finish(loser)
    run("export", tmp_path / "games.jsonl.gz", "--tag", tag)
    query = (pytestconfig.rootpath / "docs/archive.md").read_text().split("```sql")[1].split("```")[0]
    monkeypatch.chdir(tmp_path)
    assert duckdb.sql(query).fetchall() == [
        ("photosynthesis", 2, 0, 4, 0.75),
        ("photosynthesis", 2, 1, 4, 0.25),
    ]


def test_the_client_goes_on_after_its_last_whole_line_when_the_connection_breaks(
    server, finish, tag, monkeypatch
):
    games = [finish(visibility="public") for _ in range(3)]
    iter_bytes = httpx.Response.iter_bytes

    def breaking(response):
        content = b"".join(iter_bytes(response))
        yield content[: content.find(b"\n") + 10]
        if content.count(b"\n") > 1:
            raise httpx.ReadError("reset")

    monkeypatch.setattr(httpx.Response, "iter_bytes", breaking)
    with Client(server.url) as client:
        lines = list(client.export_games(tags=[tag]))
    assert [json.loads(line)["game"]["id"] for line in lines] == [game.id for game in games]
