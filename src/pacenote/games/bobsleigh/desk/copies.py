"""Where one email ends and another begins, in a reply or in a paste of several."""

import re
from dataclasses import dataclass, field

from pacenote.games.bobsleigh.desk.reading import Lines, Posted
from pacenote.games.bobsleigh.desk.words import name_key, tells_of_orders

_OPENING_HEADS = ("from", "sent", "subject", "gesendet", "betreff", "envoyé", "objet")
MAIL_HEADS = (*_OPENING_HEADS, "to", "cc", "date", "reply-to")
FORWARDED = re.compile(r"[- ]*(?:begin )?forwarded message[-: ]*", re.IGNORECASE)
_HISTORY = re.compile(
    r"-+ ?original message ?-+|(?:on .{5,200}|.{0,100}@.{3,100}) wrote:", re.IGNORECASE
)


def history_mark(lines: Lines) -> int:
    """How many of the first lines say that an earlier email follows. Mail programs wrap them."""
    texts = [text for _, text in lines]
    if _HISTORY.fullmatch(texts[0]):
        return 1
    for size in range(2, len(texts) + 1):
        joined = " ".join(texts[:size])
        if re.match("on .*[0-9@]", joined[:300], re.IGNORECASE) and _HISTORY.fullmatch(joined):
            starts_later = any(text[:3].lower() == "on " for text in texts[1:size])
            has_orders = tells_of_orders(joined) or any(
                re.match(r"[^:0-9]*(?:/[0-9])?:", text) for text in texts[: size - 1]
            )
            return 0 if starts_later or has_orders else size
    return 0


@dataclass
class Messages:
    """Follows the headers in one text."""

    number: int = 0
    start: int = 0
    """The line of the latest header."""
    in_header: bool = False
    pasted: bool | None = None
    """Whether the text opens with a header, as whole emails pasted in a row do."""
    sent: set[int] = field(default_factory=set)
    """The messages with `Sent:`, which mail programs write above a copy."""
    senders: dict[str, int] = field(default_factory=dict)

    def header(self, line: int, head: str = "from") -> None:
        if self.pasted is None:
            self.pasted = True
        if head in _OPENING_HEADS and not self.in_header:
            self.number, self.start, self.in_header = self.number + 1, line, True
        if head == "sent":
            self.sent.add(self.number)

    def text(self) -> None:
        self.pasted, self.in_header = bool(self.pasted), False

    def place(self, posted: Posted) -> None:
        """Say which message the orders are in, and whether that may be an old one."""
        posted.message = self.number
        again = self.senders.setdefault(name_key(posted.name), self.number) != self.number
        unlike_the_first = self.number in self.sent and 1 not in self.sent
        if self.number and (not self.pasted or again or unlike_the_first):
            posted.notes.append(
                f"These may be old, as they are below another email's header at line {self.start}."
            )
            # A bare forward has no orders above it, and is as new as any other email.
            if next(iter(self.senders.values())) != self.number:
                posted.copied_from = self.start
