"""From where this server can be reached, and so what its links must say."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit


def is_loopback(name: str | None) -> bool:
    with suppress(ValueError):
        return name == "localhost" or ip_address(name or "").is_loopback
    return False


@dataclass(frozen=True)
class Reach:
    listening_on: str = "127.0.0.1"
    public_url: str = ""
    """This is where a proxy serves it, with no slash at the end."""
    lan_url: str = ""
    """This is where the other devices on this network find it, likewise."""

    def names(self) -> frozenset[str]:
        """Return the names that this server answers to, besides addresses."""
        names = {"localhost", self.listening_on.casefold()}
        if not is_loopback(self.listening_on):
            machine = socket.gethostname().casefold()
            names |= {machine, f"{machine}.local"}
        if self.public_url:
            names.add(urlsplit(self.public_url).hostname or "")
        return frozenset(names)
