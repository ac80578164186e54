"""`treering serve`: a whole server on one machine."""

from contextlib import ExitStack, closing
from pathlib import Path

import click

from cli import flags
from cli.launcher import banner
from cli.launcher.given_database import warn_about_database
from cli.launcher.given_redis import check_redis, without_secrets
from cli.launcher.listener import Listener
from cli.launcher.private_redis import private_redis
from cli.launcher.roles import WORKER_PARTS, web_child, worker_children
from cli.launcher.supervisor import supervising
from cli.rules import rules_option
from service.settings import Settings, variable


@click.command()
@flags.host_option
@flags.port_option
@flags.data_dir_option
@flags.web_processes_option
@flags.thinkers_option
@rules_option
@flags.setting_options
def serve(host: str, port: int, data_dir: Path, web_processes: int, thinkers: int, **given: object) -> None:
    """Run the API, the workers and a private Redis.

    With --redis-url it uses that Redis instead. On a loopback address --local is the default.
    Every flag is also a variable: --think-ms is TREERING_THINK_MS.
    """
    environment = flags.environment_from(given)
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(host, port)))
        if not flags.is_set("local", environment):
            environment[variable("local")] = str(listener.on_loopback)

        settings = Settings.from_environment(environment)
        probe = "/readyz"
        # The data folder's own database is left to the archiver, so that this process never loads SQLAlchemy.
        storage_is_given = flags.is_set("redis_url", environment) or bool(settings.database_url)
        if flags.is_set("redis_url", environment):
            if not check_redis(settings.redis_url, settings.wait_for_replicas, settings.broker_url):
                probe = "/healthz"  # A full Redis is not ready until games are deleted, through this server.
            redis, home = None, f"the Redis at {without_secrets(settings.redis_url)}"
        else:
            redis = stack.enter_context(private_redis(data_dir))
            environment[variable("redis_url")] = redis.url
            home = str(redis.folder.path)
            redis.record_database("" if settings.database_url else redis.folder.database_url)
            environment[variable("database_url")] = settings.database_url or redis.folder.database_url
            if not settings.has_admin_key:
                environment[variable("admin_keys_file")] = str(redis.folder.ensure_admin_key())
                settings = Settings.from_environment(environment)

        # Entered last, so that the others have stopped before Redis does.
        supervisor = stack.enter_context(supervising())
        if redis:
            supervisor.watch(redis)
        supervisor.start([web_child(listener, web_processes, settings, environment)])
        supervisor.start(worker_children(WORKER_PARTS, thinkers, settings, environment))
        if storage_is_given:
            warn_about_database(Settings.from_environment(environment))
        if supervisor.wait_until(lambda: listener.answers(probe)):
            details = [
                f"Games are kept in {home}",
                *banner.access(settings),
                *banner.first_command(listener.url, settings),
                "Ctrl-C stops the server.",
            ]
            banner.announce(f"ready at {listener.url}", details)
            supervisor.run()
