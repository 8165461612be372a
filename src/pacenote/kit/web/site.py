"""The address at which the visitor who is being answered finds this server."""

from collections.abc import Callable
from contextvars import ContextVar

find_site: ContextVar[Callable[[], str]] = ContextVar("find_site", default=str)


def site_address() -> str:
    """Return how an absolute link begins, with no slash at the end."""
    return find_site.get()()
