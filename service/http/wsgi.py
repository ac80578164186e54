"""What gunicorn serves."""

from service import diagnostics
from service.http.app import create_app
from service.http.front import Front
from service.root import Service
from service.settings import Settings

_service = Service(Settings.from_environment())
diagnostics.configure(_service.settings)
_service.pulse.keep_beating("web")

app = Front(create_app(_service), _service)
