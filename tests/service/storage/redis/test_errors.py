"""No error of redis-py leaves a store."""

import pytest

from service.root import Service
from service.settings import Settings
from service.storage.errors import StorageError


@pytest.mark.parametrize(
    "use",
    [
        lambda service: service.games.load("a" * 20),
        lambda service: service.hint_store.of("a" * 20).all(),
        lambda service: list(service.rating_store.results()),
        lambda service: service.outbox.listen(),
        lambda service: service.broker.ping(),
    ],
)
def test_a_redis_that_is_down_is_a_storage_error(tmp_path, use):
    with pytest.raises(StorageError):
        use(Service(Settings(redis_url=f"unix://{tmp_path}/none")))
