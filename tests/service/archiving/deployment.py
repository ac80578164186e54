"""A web role with no workers behind it, so that a test says when each job is done and each game moves."""

from contextlib import ExitStack

from click.testing import CliRunner
from sqlalchemy import delete, text

from cli.launcher.private_redis import private_redis
from cli.main import main
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.connection import connect
from service.storage.sql import tables
from tests.harness.api import Api, ok
from tests.harness.processes import Web
from workers.handlers import handlers_of
from workers.runner import JobRunner

ADMIN_KEY = "an-admin-key-that-is-long-enough"


class Deployment(ExitStack):
    def __init__(self, folder, database_url, redis_url=None, broker_url=""):
        super().__init__()
        self.redis_url = redis_url or self.enter_context(private_redis(folder)).url
        self.database_url, self._broker_url = database_url, broker_url
        self.redis = self.enter_context(connect(self.redis_url))
        self.service = self.service_with()
        self.web = self.enter_context(
            Web(self.redis_url, database_url=database_url, broker_url=broker_url, admin_keys=[ADMIN_KEY])
        )
        self.api, self.admin = Api(self.web.url), Api(self.web.url, **{"X-API-Key": ADMIN_KEY})
        self._runner, self._handlers = self.service.inject(JobRunner)(), handlers_of(self.service)

    def service_with(self, **settings):
        usual = {"redis_url": self.redis_url, "database_url": self.database_url, "archive_after_seconds": 0}
        return Service(Settings(local=True, broker_url=self._broker_url, think_ms=5, **usual | settings))

    def empty(self):
        """Empty both stores, and leave them bound to each other."""
        with self.service.database.write() as session:
            for table in (tables.terms, tables.games, tables.archived_pages, tables.archived_games):
                session.connection.execute(delete(table))
        with self.redis.pipeline(transaction=False) as batch:
            for key in set(self.keys("treering:*")) - {keys.DATABASE.encode()}:
                batch.delete(key)
            batch.execute()

    def keys(self, pattern):
        return list(self.redis.scan_iter(pattern, count=1000))

    def do_jobs(self):
        """Do every job that is due, apart from calls for a bot's move."""
        for shard in range(keys.SHARDS):
            for encoded in self.redis.zrangebyscore(keys.outbox(shard), 0, self.service.archiver.ended_by()):
                if (job := Job.decode(encoded.decode())).type not in (JobType.ASK, JobType.CLOCK):
                    self._runner.run(job, self._handlers[job.type])

    def index(self):
        self.do_jobs()
        patient = self.service_with(archive_after_seconds=1e6).archiver
        while patient.take_due():
            pass

    def archive(self, *games):
        self.index()
        self.service.archiver.archive([game.id for game in games])
        assert not [game.id for game in games if self.in_redis(game)]

    def in_redis(self, game):
        return self.service.logs.in_redis(game.id)

    def ended(self, **more):
        game = self.api.create(**more)
        game.play(2)
        ok(game.post("/resign", 0))
        return game

    def sql(self, statement, **values):
        with self.service.database.write() as session:
            result = session.connection.execute(text(statement), values)
            return result.all() if result.returns_rows else None

    def run(self, *arguments, status=0, database_url=None):
        database_url = self.database_url if database_url is None else database_url
        stores = ["--redis-url", self.redis_url, "--database-url", database_url]
        result = CliRunner().invoke(main, [*map(str, arguments), *stores], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def listed(self, api=None, token=None, **query):
        return [entry["id"] for entry in ok((api or self.api).get("/v1/games", token, **query))["games"]]
