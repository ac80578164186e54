"""The guard as a pure function. Nothing here opens a connection."""

from ipaddress import ip_address, ip_network

import pytest

from service.webhooks.addresses import AddressGuard, BadAddress, parse_url

LOOPBACK = ["127.0.0.1", "127.8.9.10", "::1", "::ffff:127.0.0.1", "64:ff9b::7f00:1"]
SPECIAL = [
    *["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "169.254.0.1", "192.0.0.192", "198.18.0.1"],
    *["192.0.2.1", "240.0.0.1", "255.255.255.255", "0.1.2.3", "fc00::1", "fe80::1", "fec0::1", "2001:db8::1"],
    *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"],
]
NO_HOST = ["0.0.0.0", "::", "::ffff:0.0.0.0", "224.0.0.1", "ff02::1"]
PUBLIC = ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"]
EVERYTHING = (ip_network("0.0.0.0/0"), ip_network("::/0"))


def allowed(guard, addresses):
    return [address for address in addresses if guard.refusal(ip_address(address)) is None]


def test_by_default_only_public_addresses_may_be_called():
    assert allowed(AddressGuard(), LOOPBACK + SPECIAL + NO_HOST + PUBLIC) == PUBLIC


def test_local_mode_adds_loopback_and_nothing_else():
    assert allowed(AddressGuard(local=True), LOOPBACK + SPECIAL + NO_HOST + PUBLIC) == LOOPBACK + PUBLIC


def test_a_listed_network_adds_just_that_network():
    guard = AddressGuard(networks=(ip_network("10.0.0.0/24"),))
    assert allowed(guard, [*SPECIAL, "10.0.1.1"]) == ["10.0.0.1", "::ffff:10.0.0.1", "64:ff9b::a00:1"]


def test_loopback_is_opened_by_a_listed_network_that_lies_wholly_inside_it():
    def through(*networks):
        return allowed(AddressGuard(networks=tuple(map(ip_network, networks))), LOOPBACK[:4])

    assert through("127.0.0.1/32") == ["127.0.0.1", "::ffff:127.0.0.1"]
    assert through("127.0.0.0/8", "::1/128") == LOOPBACK[:4]
    assert through("126.0.0.0/7", "::/127") == []


def test_no_wide_listing_opens_loopback_or_addresses_that_are_no_host():
    assert allowed(AddressGuard(networks=EVERYTHING), LOOPBACK + NO_HOST) == []


@pytest.mark.parametrize("host", ["localhost", "127.1", "2130706433", "0x7f.1"])
def test_a_name_or_an_odd_spelling_is_judged_by_the_address_that_it_stands_for(host):
    with pytest.raises(BadAddress, match="loopback"):
        AddressGuard().resolve(host, 80)


@pytest.mark.parametrize(
    "url", ["", "hook", "file:///etc/hosts", "http://", "http://a:b@localhost/", "http://localhost/\r\nX: y"]
)
def test_only_plain_http_urls_are_understood(url):
    with pytest.raises(BadAddress):
        parse_url(url)
