"""Why a database refused, in the same terms for both kinds."""

import errno

from sqlalchemy import exc

UNAVAILABLE = exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError
"""It is full, down, read-only or too busy. The same request may succeed later."""

# A quota, or a limit on a file's size, reaches SQLite as a write that failed.
_SQLITE_FULL = "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"
_POSTGRES_FULL = "53100"


def is_full(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    return (
        getattr(cause, "sqlite_errorname", "") in _SQLITE_FULL
        or getattr(cause, "sqlstate", "") == _POSTGRES_FULL
        or getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    )


def reason(error: BaseException) -> str:
    """Return the driver's first line. Later ones may quote a row, and rows hold secrets."""
    cause = getattr(error, "orig", error)
    return " ".join(str(getattr(cause, "strerror", None) or cause).partition("\n")[0].split())
