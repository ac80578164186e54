"""What gunicorn serves."""

import gc

from service import diagnostics
from service.http.app import create_app
from service.http.front import Front
from service.root import Service
from service.settings import Settings

_service = Service(Settings.from_environment())
diagnostics.configure(_service.settings)
_service.pulse.keep_beating("web")

app = Front(create_app(_service), _service)

# All that exists by now lives as long as the process, and a request leaves few cycles behind: so the
# collector need not look at the former, nor run every few requests.
gc.freeze()
gc.set_threshold(20_000)
