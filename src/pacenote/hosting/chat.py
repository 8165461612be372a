"""Talk at a table. Whoever watches can read it."""

from datetime import UTC, datetime

from pacenote.core.errors import BadInput, TooMany, at
from pacenote.core.language import tr, tr_later, tr_n
from pacenote.core.names import clean_text
from pacenote.hosting.table import Table, atomic
from pacenote.kit.web.access import Access

MESSAGE_LENGTH = 500
MOST_MESSAGES = 10_000
ONCE_LENGTH = 64
MESSAGES_A_MINUTE = 20


@atomic
def say(table: Table, access: Access, text: str, once: str = "") -> None:
    """A message that is sent again with the same `once` is said once."""
    access.need_part()
    with at(tr("message")):
        text, once = clean_text(text), clean_text(once)[:ONCE_LENGTH]
        if not 0 < len(text) <= MESSAGE_LENGTH:
            raise BadInput(
                tr_n("it has {n} character", "it has {n} characters", len(text)),
                tr("Write 1 to {most}", most=MESSAGE_LENGTH),
            )
    seat = next(iter(access.seats), None)
    if once and any((each.once, each.seat) == (once, seat) for each in table.remarks):
        return
    if table.said >= MOST_MESSAGES:
        raise BadInput(tr("this table's chat is full, at {most:,} messages", most=MOST_MESSAGES))
    role = tr_later("The host") if access.host else tr_later("The referee")
    speaker = role if seat is None else table.match.names[seat]
    _check_pace([each.at for each in table.remarks if each.speaker == speaker])
    table.remark(text, speaker, seat, once)


def _check_pace(times: list[str]) -> None:
    if len(times) >= MESSAGES_A_MINUTE:
        since = datetime.now(UTC) - datetime.fromisoformat(times[-MESSAGES_A_MINUTE])
        if 0 <= (seconds := int(since.total_seconds())) < 60:
            raise TooMany(
                tr("you have sent {most} messages in a minute", most=MESSAGES_A_MINUTE),
                60 - seconds,
            )
