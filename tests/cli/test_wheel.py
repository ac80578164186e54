from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.harness.processes import Web

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_file_of_every_package(unpacked):
    packages = [marker.parent for marker in ROOT.glob("*/__init__.py")]
    wanted = {
        path.relative_to(ROOT)
        for package in packages
        if package.name not in ("benchmarks", "examples", "tests")
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert Path("cli/main.py") in wanted
    assert [path for path in wanted if not (unpacked / path).exists()] == []


def test_the_wheel_serves_the_openapi_document_away_from_the_checkout(unpacked, redis_url):
    environment = {"PYTHONPATH": str(unpacked), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": ""}
    with Web(redis_url, environment=environment) as web:
        served = httpx.get(f"{web.url}/openapi.yaml", timeout=60)
    assert list((unpacked / "service/http/__pycache__").glob("wsgi.*")), "the checkout ran, not the wheel"
    assert served.content == (ROOT / "openapi.yaml").read_bytes()
