"""`treering web`: the HTTP role of a deployment."""

from contextlib import closing

import click

from cli import flags
from cli.launcher import banner
from cli.launcher.given_database import warn_about_database
from cli.launcher.given_redis import warn_about_redis
from cli.launcher.listener import Listener
from cli.launcher.roles import web_child
from cli.launcher.supervisor import supervising
from cli.rules import rules_option
from service.settings import Settings


@click.command()
@flags.host_option
@flags.port_option
@flags.web_processes_option
@rules_option
@flags.setting_options
def web(host: str, port: int, web_processes: int, **given: object) -> None:
    """Run the API alone, on the Redis at --redis-url.

    Every flag is also a variable: --redis-url is TREERING_REDIS_URL.
    """
    environment = flags.environment_from(given)
    settings = Settings.from_environment(environment)
    with closing(Listener(host, port)) as listener, supervising() as supervisor:
        supervisor.start([web_child(listener, web_processes, settings, environment)])
        warn_about_redis(settings.redis_url, settings.wait_for_replicas, settings.broker_url)
        warn_about_database(settings)
        # Not /readyz: in a deployment Redis may well come up after us.
        if supervisor.wait_until(lambda: listener.answers("/healthz")):
            banner.announce(f"listening at {listener.url}", banner.access(settings))
            supervisor.run()
