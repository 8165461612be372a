"""A hazard marker has an effect on a car at each of the two speeds."""

import re
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr, tr_as

Speed = Literal["high", "controlled"]
SPEEDS: tuple[Speed, Speed] = ("high", "controlled")
MOST_MODIFIER = 10

_CHECK = re.compile(r"check(?:([+-])([0-9]{1,9}))?")
_DASHES = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"))


class Effect(Struct, frozen=True):
    kind: Literal["clear", "check", "wear", "stop"]
    modifier: int = 0

    def __str__(self) -> str:
        """Write it as a course file has it."""
        return f"check{self.modifier:+}" if self.modifier else self.kind

    @property
    def label(self) -> str:
        """Write it as a marker shows it."""
        if self.modifier:
            return tr("check {modifier}", modifier=f"{self.modifier:+}".replace("-", "−"))
        return {
            "clear": tr_as("a marker's effect", "clear"),
            "check": tr_as("a marker's effect", "check"),
            "wear": tr_as("a marker's effect", "wear"),
            "stop": tr_as("a marker's effect", "stop"),
        }[self.kind]


CLEAR = Effect("clear")
_PLAIN = {"clear": CLEAR, "wear": Effect("wear"), "stop": Effect("stop")}


def read_effect(text: str) -> Effect:
    """Read an effect in any letter case and spacing, with any dash for a minus."""
    words = normalize("NFKC", text).translate(_DASHES).casefold().strip()
    words = re.sub(r"\s*([+-])\s*", r"\1", words)
    if words in _PLAIN:
        return _PLAIN[words]
    if not (check := _CHECK.fullmatch(words)):
        raise BadInput(
            tr("{text} is not an effect", text=quoted(text)),
            tr(
                "Write clear, wear, stop, check, or a check with its sign, such as check-2 or"
                " check+1"
            ),
        )
    modifier = int(check[1] + check[2]) if check[1] else 0
    if abs(modifier) > MOST_MODIFIER:
        raise BadInput(
            tr("the modifier of {text} is too large", text=quoted(text)),
            tr("Keep it between check-{most} and check+{most}", most=MOST_MODIFIER),
        )
    return Effect("check", modifier)
