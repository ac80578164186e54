"""The Celery application. It has one task, which passes a job to its handler."""

import sys
from typing import Any

from celery import Celery, signals

from service import diagnostics
from service.root import Service
from service.settings import Settings
from service.storage.records import Job, JobType
from workers.archiver import ArchiverLoop
from workers.celery_internals import consumed_queues
from workers.follow_ups import FollowUps
from workers.handlers import handlers_of
from workers.queues import TASK, celery_for
from workers.runner import Handler, JobRunner

_SWITCH_SECONDS = 0.0005
"""How often Python switches threads. At its usual 5 ms, an AI would delay a clock job's every read."""

_service = Service(Settings.from_environment())
_follow_ups = FollowUps(lambda job: _runner.run(job, _handlers[job.type]))
_runner: JobRunner = _service.inject(JobRunner)()
_handlers: dict[JobType, Handler] = handlers_of(_service, _follow_ups)

app: Celery = celery_for(_service.settings)


@app.task(name=TASK)
def run_job(encoded: str) -> None:
    job = Job.decode(encoded)
    _runner.run(job, _handlers[job.type])


@signals.setup_logging.connect
def _set_up_logging(**_: Any) -> None:
    diagnostics.configure(_service.settings)


@signals.worker_shutting_down.connect
def _begin_to_stop(**_: Any) -> None:
    """Celery waits for its own tasks first, and a call begun meanwhile might not end before the kill."""
    _follow_ups.stop_claiming()


@signals.worker_shutdown.connect
@signals.worker_process_shutdown.connect
def _stop(**_: Any) -> None:
    _follow_ups.finish()
    _service.counters.flush()


@signals.worker_ready.connect
def _start(**_: Any) -> None:
    if "chores" in consumed_queues(app):
        sys.setswitchinterval(_SWITCH_SECONDS)
        _service.inject(ArchiverLoop)().start()
    if "calls" in consumed_queues(app):
        _service.heartbeat.keep_beating("calls", "timed_calls")
