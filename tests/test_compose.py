from pathlib import Path

import yaml
from msgspec.structs import fields

from service.settings import Settings, variable

SERVICES = yaml.safe_load((Path(__file__).parents[1] / "compose.yaml").read_text(encoding="utf-8"))[
    "services"
]
NOT_FOR_CONTAINERS = {"local"}


def test_compose_passes_on_every_setting():
    wanted = {variable(field.name) for field in fields(Settings) if field.name not in NOT_FOR_CONTAINERS}
    assert wanted - SERVICES["web"]["environment"].keys() == set(), "add these to compose.yaml"
    assert SERVICES["worker"]["environment"] == SERVICES["web"]["environment"]
