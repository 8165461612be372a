"""A link to hand to somebody, as text and as a QR code."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(256)
def qr_code(address: str) -> Markup:
    """Black on white in either theme, since not every phone reads it the other way round."""
    import segno

    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff", lineclass=None))
