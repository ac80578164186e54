"""The Celery application. It has one task, which carries a piece of owed work to whatever does it."""

from typing import Any

from celery import Celery, signals

from service import diagnostics
from service.root import Service
from service.settings import Settings
from service.work import Work
from workers.jobs import JOBS
from workers.leases import Leases
from workers.queues import TASK, celery_for

_service = Service(Settings.from_environment())
_leases = Leases(_service)

app: Celery = celery_for(_service.settings)


@app.task(name=TASK)
def do_work(work: str) -> None:
    owed = Work.decode(work)
    _leases.carry_out(owed, JOBS[owed.job])


@signals.setup_logging.connect
def _set_up_logging(**_: Any) -> None:
    diagnostics.configure(_service.settings)


@signals.worker_ready.connect
def _show_a_pulse(**_: Any) -> None:
    if "calls" in app.amqp.queues.consume_from:
        _service.pulse.keep_beating("calls")
