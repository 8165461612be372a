"""Bytes to and from the disk."""

import os
import tempfile
from pathlib import Path

from pacenote.core.errors import BadInput


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(f"the file is over the limit of {limit // 2**20} MB", "Use a smaller one")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput("there is no such file", "Check its name and folder") from None
    except OSError as error:
        raise BadInput(f"it cannot be read ({error.strerror})", "Name a readable file") from None
    check_size(len(data), limit)
    return data


def save_text(path: Path, text: str) -> None:
    """Replace the file whole or not at all, so that a crash never leaves half of one."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pacenote-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise BadInput(
            f"it cannot be written ({error.strerror})",
            "Name a file in a folder that exists and that you may write to",
            str(path),
        ) from None
