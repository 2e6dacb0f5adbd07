"""The addresses at which phones can reach this server. Nothing is sent anywhere to find them."""

import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw)"
    r"|vpn|virtual|hyper-v|vmware|wsl|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)
ALL_INTERFACES = ("0.0.0.0", "::")


class Interface(NamedTuple):
    name: str
    address: str


def ranked(interfaces: list[Interface]) -> list[Interface]:
    """Those that a phone might reach, the likeliest first."""

    def unlikelihood(interface: Interface) -> tuple[bool, ...]:
        address = ip_address(interface.address)
        virtual, wireless = _VIRTUAL.search(interface.name), _WIRELESS.search(interface.name)
        return bool(virtual), address.is_link_local, not address.is_private, not wireless

    return sorted((i for i in interfaces if not ip_address(i.address).is_loopback), key=unlikelihood)


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public_url: str | None = None

    @property
    def public_origin(self) -> str | None:
        return self.public_url and "://".join(urlsplit(self.public_url)[:2])

    @property
    def path(self) -> str:
        """What every address of the app begins with: `/cards`, or nothing."""
        return urlsplit(self.public_url or "").path

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    def interfaces(self) -> list[Interface]:
        """Looked up afresh, since a laptop changes networks."""
        found = [
            Interface(adapter.nice_name, ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and (self.host in ALL_INTERFACES or ip.ip == self.host)
        ]
        return ranked(found)

    def for_phones(self, chosen: str | None = None) -> str | None:
        """The origin for QR codes, or None if there is none that a phone could reach."""
        if self.public_url:
            return self.public_origin
        addresses = [interface.address for interface in self.interfaces()]
        return self._url(chosen if chosen in addresses else addresses[0]) if addresses else None

    def for_this_computer(self) -> str:
        return self._url("127.0.0.1" if self.host in ALL_INTERFACES else self.host)

    def _url(self, address: str | None) -> str:
        return f"http://[{address}]:{self.port}" if ":" in str(address) else f"http://{address}:{self.port}"


def for_scanning(url: str) -> str:
    """LINE opens what it scans in a browser of its own, with its own cookies, unless it is asked not to."""
    return f"{url}?openExternalBrowser=1"


def answers_to(host_header: str, public_url: str | None) -> bool:
    """A name that is not ours is a rebound one. A bare IP address cannot be rebound, so any will do."""
    try:
        name = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return False
    try:
        ip_address(name)
    except ValueError:
        machine = socket.gethostname().lower()
        public = urlsplit(public_url or "").hostname
        return name in ("localhost", machine, f"{machine.partition('.')[0]}.local", public)
    return True
