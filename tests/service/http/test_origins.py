import pytest

from service.http.local_mode import require_local
from service.http.origins import Origins
from service.settings import BadSetting, Settings
from treering.table.refusals import Forbidden


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "203.0.113.1, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "198.51.100.1:4711", "198.51.100.1"),
        ("10.0.0.1", "[2001:DB8::1]:4711", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(peer, forwarded, client):
    origins = Origins(Settings(trusted_proxies=("10.0.0.0/8",)))
    assert origins.client_of({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}) == client


@pytest.mark.parametrize("origin", ["example.org", "https://example.org/", "https://*.example.org", "null"])
def test_an_origin_that_no_browser_would_send_is_refused_at_the_start(origin):
    with pytest.raises(BadSetting, match="TREERING_CORS_ORIGINS"):
        Settings(cors_origins=(origin,))


def test_local_mode_takes_a_site_that_is_named_but_not_any_site():
    request = {
        "REQUEST_METHOD": "POST",
        "HTTP_ORIGIN": "http://localhost:5173",
        "HTTP_SEC_FETCH_SITE": "same-site",
    }
    require_local(request, ["http://localhost:5173"])
    with pytest.raises(Forbidden):
        require_local(request, ["*"])
