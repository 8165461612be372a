"""Bytes to and from the disk."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.names import printable


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(
            tr("the file is over the limit of {size} MB", size=limit // 2**20),
            tr("Use a smaller one"),
        )


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput("there is no such file", "Check its name and folder") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"it cannot be read ({_reason(error)})", "Name a readable file") from None
    check_size(len(data), limit)
    return data


def save_text(path: Path, text: str | Iterable[str], private: bool = False) -> None:
    """Replace the file whole or not at all, so that a crash never leaves half of one.

    It keeps the old file's permissions, but if it is `private` only its owner's.
    """
    try:
        _replace(Path(os.path.realpath(path)), text, private)
    except (OSError, ValueError) as error:
        raise BadInput(
            f"it cannot be written ({_reason(error)})",
            "Name a file in a folder that exists and that you may write to",
            printable(str(path)),
        ) from None


def _replace(path: Path, text: str | Iterable[str], private: bool) -> None:
    # Renaming needs only the folder's permission, and would put a file in a device's place.
    if path.exists() and not path.is_file():
        raise OSError("not an ordinary file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError("read-only")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pacenote-") as folder:
        temporary = Path(folder, "temporary")
        with temporary.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines([text] if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        if private:  # Until now the temporary folder has kept others out.
            temporary.chmod(temporary.stat().st_mode & 0o600)
        temporary.replace(path)
