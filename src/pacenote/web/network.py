"""The addresses that `serve` is given or finds. Nothing here sends a packet."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import urlsplit

import psutil

from pacenote.core.errors import BadInput, quoted

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"docker|podman|br-|bridge|veth|virbr|lx[cd]br|cni|vmnet|vmware|vbox|virtualbox"
    r"|u?tun|tap|wg|ppp|tailscale|zt|zerotier",
    re.IGNORECASE,
)
_HOME = ip_network("192.168.0.0/16")
_USUAL_PORTS = {"http": 80, "https": 443}


def lan_addresses() -> list[str]:
    """Return this computer's network addresses, the likeliest to work from a phone first."""
    states = psutil.net_if_stats()
    found = [
        (bool(_VIRTUAL.match(name)), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in addresses
        if each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1] not in _HOME, not pair[1].is_private))
    return [str(each) for _, each in found if not (each.is_loopback or each.is_link_local)]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_public_url(text: str, place: str = "--public-url") -> str:
    """Spell it as a browser spells its origin, with which it is compared."""
    cure = "Write it like https://races.example.org"
    try:
        parts = urlsplit(text.strip())
        name, port = _host_name(parts.hostname or ""), parts.port
    except ValueError:
        name = ""
    if not name or parts.scheme not in _USUAL_PORTS or port == 0 or "@" in parts.netloc:
        raise BadInput("this is not a web site's address", cure, place)
    if parts.path.strip("/") or parts.query or parts.fragment:
        cure = "Give it a name or a port of its own, with nothing after that"
        raise BadInput("Pacenote cannot be served below a path", cure, place)
    return f"{parts.scheme}://{name}" + (
        "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    )


def _host_name(name: str) -> str:
    with suppress(ValueError):
        address = ip_address(name)
        return f"[{address}]" if address.version == 6 else name
    name = name.encode("idna").decode()
    return name if re.fullmatch(r"[\w.-]+", name) else ""


def read_proxy(text: str) -> str:
    try:
        return str(ip_network(text.strip(), strict=False))
    except ValueError:
        cure = "Give the proxy's IP address, or its network as in 10.0.0.0/24"
        raise BadInput(f"{quoted(text)} is not an address", cure, "--trusted-proxy") from None
