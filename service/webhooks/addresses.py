"""Where webhooks may go. A user's URL must not turn the server against its own network."""

import socket
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import TYPE_CHECKING, NamedTuple

from service.settings import Settings

if TYPE_CHECKING:
    import httpx

Address = IPv4Address | IPv6Address

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Special ranges that `is_global` lets through in some versions of Python. Two of them wrap IPv4 addresses.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")))


class BadAddress(ValueError):
    """A URL that may not be called, or cannot be."""


class AddressGuard(NamedTuple):
    local: bool = False
    networks: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def of(cls, settings: Settings) -> "AddressGuard":
        return cls(settings.local, tuple(map(ip_network, settings.webhook_networks)))

    def refusal(self, address: Address) -> str | None:
        """Why this address may not be called, or None if it may."""
        if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
            address = IPv4Address(int(address) & 0xFFFFFFFF)
        if address.is_loopback:
            # A wide network, such as 0.0.0.0/0, is not taken to mean the server's own machine.
            if self.local or any(network.is_loopback and address in network for network in self.networks):
                return None
            return "a loopback address, which needs local mode or its own entry in TREERING_WEBHOOK_NETWORKS"
        if address.is_unspecified or address.is_multicast:
            return "not the address of one host"
        if _is_public(address) or any(address in network for network in self.networks):
            return None
        return "a private or special address that the operator has not listed in TREERING_WEBHOOK_NETWORKS"

    def resolve(self, host: str, port: int) -> list[str]:
        """The host's addresses that may be called. Connect to these: the name could change meanwhile."""
        try:
            found = [ip_address(host)]
        except ValueError:
            found = _look_up(host, port)
        allowed = [str(address) for address in found if not self.refusal(address)]
        if not allowed:
            raise BadAddress(f"{host} is {self.refusal(found[0])}")
        return allowed

    def check(self, url: str) -> None:
        parsed = parse_url(url)
        self.resolve(parsed.raw_host.decode(), parsed.port or 0)


def parse_url(url: str) -> "httpx.URL":
    import httpx  # It is slow to load, and most processes never parse a URL.

    try:
        parsed = httpx.URL(url)
        usable = parsed.scheme in ("http", "https") and parsed.host and 0 < (parsed.port or 1) < 1 << 16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable:
        raise BadAddress("this is not an http or https URL with a host")
    if parsed.userinfo:
        raise BadAddress("a URL may not hold a user name or password; check the calls' signatures instead")
    return parsed


def _is_public(address: Address) -> bool:
    in_use = isinstance(address, IPv4Address) or address in _GLOBAL_UNICAST
    return in_use and address.is_global and not any(address in network for network in _SPECIAL)


def _look_up(host: str, port: int) -> list[Address]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise BadAddress(f"the name {host} cannot be resolved") from None
    return list(dict.fromkeys(ip_address(address[0]) for *_, address in found))
