"""Links into the editor."""

import zlib
from base64 import urlsafe_b64encode


def link_to(game: str, text: str) -> str:
    """Give a link that opens this very text: in a draft that has it, or else in a new one."""
    packed = urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"/games/{game}/editor#tested={packed}"
