"""What gunicorn serves."""

import gc

from service import diagnostics
from service.feed.retention import FeedRetention
from service.http import gunicorn_worker
from service.http.app import create_app
from service.http.middleware import Middleware
from service.root import Service
from service.settings import Settings

_service = Service(Settings.from_environment())
diagnostics.configure(_service.settings)
_service.heartbeat.keep_beating("web")
_service.inject(FeedRetention)().start()

app = _service.inject(Middleware)(create_app(_service))
gunicorn_worker.hooks = gunicorn_worker.Hooks(_service.notifier.close, _service.counters.flush)

# All that exists by now lives as long as the process, and a request leaves few cycles behind: so the
# collector need not look at the former, nor run every few requests.
gc.freeze()
gc.set_threshold(20_000)
