from contextlib import closing

import pytest

from cli.launcher.failure import CannotStart
from cli.launcher.listener import Listener


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_port_zero_picks_a_free_one(host):
    with closing(Listener(host, 0)) as listener:
        assert listener.on_loopback
        assert listener.port > 0
        assert listener.url == f"http://127.0.0.1:{listener.port}"


@pytest.mark.parametrize("host", ["", "a..b"])
def test_a_host_that_is_no_address_is_named(host):
    with pytest.raises(CannotStart, match=f"{host!r}: no such address"):
        Listener(host, 0)
