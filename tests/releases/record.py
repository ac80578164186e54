"""Pin a release: `python -m tests.releases.record COMMIT` runs that commit's code and saves what it did."""

import gzip
import json
import shutil
import socket
import tempfile
import time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import click
from redis import Redis

from cli.launcher.private_redis import private_redis
from tests.harness.api import Api
from tests.harness.checkout import REPOSITORY, NotInHistory, checkout
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until
from tests.releases import http_surface
from tests.releases.answers import ask, ending, without_words
from tests.releases.pull_bot import pull_bot
from tests.releases.release import HERE
from tests.releases.scene import COMPETITIVE, OPTIONS, Scene, game_of, opening_on, ratings

# The store keeps the hook's URL, so the tests need the same port. The system never hands out one this low.
_HOOK_PORT = 28_417
# Each process stores its counts once a second, and nothing tells when all have.
_COUNTING_SECONDS = 5


@click.command()
@click.argument("commit")
def record(commit):
    """Write tests/releases/COMMIT/ by running the code of COMMIT."""
    try:
        with checkout(commit) as code, tempfile.TemporaryDirectory() as temporary:
            folder = HERE / code.commit
            if folder.exists():
                raise click.ClickException(f"{code.commit} is pinned already, and is never recorded again.")
            recorder = Recorder(code, Path(temporary))
            recorder.run()
            shutil.copytree(recorder.recording, folder)
    except NotInHistory as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Pinned {code.commit}. Commit {folder.relative_to(REPOSITORY)}.")


class Recorder:
    def __init__(self, code, work):
        self.code, self.work = code, work
        self.data_dir, self.recording = work / "data", work / "recording"

    def run(self):
        with Hook(port=_HOOK_PORT) as hook, self._server(self.data_dir) as server:
            scene = Scene(Api(server.url), hook)
            self._set_the_scene(scene, server)
            answers = {
                "reads": [{"request": one, "answer": ask(scene.api, one)} for one in scene.requests],
                "ratings": {kind: ratings(scene.api, kind) for kind in COMPETITIVE},
            }
            scene.add_games_that_move_by_themselves()
            server.stop()
            self._save_the_store()
            answers |= self._carry_on(scene, server.start())

        manifest = {"hook": {"url": hook.url, "secret": hook.secret}, "bots": scene.bots}
        self._save("manifest.json", _as_json(manifest | {"games": scene.games}, indent=1))
        self._save("answers.json.gz", _as_json(answers | {"replays": self._save_exports(scene)}))
        for kind, pack in scene.packs.items():
            self._save(f"packs/{kind}.json.gz", _as_json(pack, indent=1))
        self._save_the_surface()

    def _server(self, data_dir):
        return self.code.server(data_dir=data_dir, think_ms=20)

    def _set_the_scene(self, scene, server):
        for kind in OPTIONS:
            scene.add_games_of(kind)
        scene.add_table_life()
        identity = self.work / "identity.json"
        with pull_bot(server.url, identity, self.code):
            scene.add_bots(json.loads(identity.read_text()))
        self._save(identity.name, identity.read_bytes())
        scene.add_rated_games()

    def _save_the_store(self):
        self.code.treering("backup", self.work / "backup.jsonl", "--data-dir", self.data_dir)
        self._save("backup.jsonl.gz", (self.work / "backup.jsonl").read_bytes())
        _compact(self.data_dir)
        with ZipFile(self.recording / "data.zip", "w", ZIP_DEFLATED, compresslevel=9) as archive:
            for file in sorted(self.data_dir.rglob("*")):
                if file.is_file() and file.name not in ("lock", "redis.log"):
                    name = str(file.relative_to(self.data_dir))
                    archive.writestr(name, self._portable(name, file.read_bytes()))

    def _carry_on(self, scene, server):
        """What the release itself makes of the store that has been saved."""
        api = Api(server.url)
        names = [f"{how} {kind}" for how in ("running", "forked") for kind in OPTIONS]
        return {
            "endings": {name: ending(game_of(api, scene.games[name])) for name in [*names, "rematch"]},
            "openings": {kind: opening_on(api, pack) for kind, pack in scene.packs.items()},
        }

    def _save_exports(self, scene):
        """Return what `treering replay` shows of each."""
        replays = {}
        for name, export in scene.exports.items():
            self._save(f"exports/{name}.jsonl.gz", export)
            (self.work / name).write_bytes(export)
            replays[name] = without_words(self.code.treering("replay", self.work / name, "--json"))
        return replays

    def _save_the_surface(self):
        surface = json.loads(self.code.python(HERE / "python_surface.py"))
        with self._server(self.work / "empty") as server:
            api = Api(server.url)
            http_surface.use_everything(api)
            time.sleep(_COUNTING_SECONDS)
            surface |= http_surface.contract(api) | http_surface.metrics(api)
        lines = (f"{json.dumps(name)}: {json.dumps(sorted(set(surface[name])))}" for name in sorted(surface))
        self._save("surface.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())

    def _save(self, name, content):
        file, content = self.recording / name, self._portable(name, content)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(content, mtime=0) if name.endswith(".gz") else content)

    def _portable(self, name, content):
        for local in (self.work, self.code.folder, REPOSITORY, f"{Path.home()}/", f"@{socket.gethostname()}"):
            if str(local).encode() in content:
                raise click.ClickException(f"{name} would hold {local}, which belongs to this machine.")
        return content


def _as_json(value, indent=None):
    return json.dumps(value, ensure_ascii=False, indent=indent).encode() + b"\n"


def _compact(data_dir):
    """Have Redis rewrite its log, as it does by itself in time. That drops the traffic of the queues."""
    with private_redis(data_dir) as server, Redis.from_url(server.url) as redis:
        redis.bgrewriteaof()
        wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])


if __name__ == "__main__":
    record()
