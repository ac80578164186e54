"""The log of a process. Nothing that is logged may hold a token, a key or a secret."""

import logging

from service.settings import Settings


def configure(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True)
    for package in ("service", "workers"):
        logging.getLogger(package).setLevel(settings.log_level.upper())
