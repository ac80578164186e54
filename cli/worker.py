"""`treering worker`: the role that plays computer seats, runs the clocks and calls webhooks."""

import click

from cli import flags
from cli.launcher import banner
from cli.launcher.given_database import warn_about_database
from cli.launcher.given_redis import warn_about_redis
from cli.launcher.roles import WORKER_PARTS, worker_children
from cli.launcher.supervisor import supervising
from cli.rules import rules_option
from service.settings import Settings


def _parts(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    parts = [part for text in texts for part in text.replace(",", " ").split()]
    for part in parts:
        if part not in WORKER_PARTS:
            raise click.BadParameter(f"{part!r} is not one of {', '.join(WORKER_PARTS)}")
    return parts or list(WORKER_PARTS)


@click.command()
@flags.launcher_option(
    "only",
    multiple=True,
    callback=_parts,
    metavar="A,B",
    help=f"Run only some parts, out of {', '.join(WORKER_PARTS)}",
)
@flags.thinkers_option
@rules_option
@flags.setting_options
def worker(only: list[str], thinkers: int, **given: object) -> None:
    """Run the workers alone, on the Redis at --redis-url.

    Every flag is also a variable: --redis-url is TREERING_REDIS_URL.
    """
    environment = flags.environment_from(given)
    settings = Settings.from_environment(environment)
    children = worker_children(only, thinkers, settings, environment)
    warn_about_redis(settings.redis_url, broker_url=settings.broker_url)
    with supervising() as supervisor:
        supervisor.start(children)
        warn_about_database(settings)
        banner.announce(f"working: {', '.join(child.role for child in children)}")
        supervisor.run()
