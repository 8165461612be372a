"""What `serve` prints as it starts."""

import io
from collections.abc import Iterator, Sequence
from typing import TextIO
from urllib.parse import urlsplit

import segno

from pacenote.core.wording import listed
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.web.reach import Reach, is_loopback


def operators_link(site: str, secret: str) -> str:
    return f"{site}/operator#{secret}"


def welcome(
    own_url: str, operator: str, reach: Reach, others: Sequence[str], kept_in: str
) -> Iterator[str]:
    """`others` are further addresses on this computer's networks."""
    yield f"Pacenote is ready at {own_url}/"
    yield f"The operator's link, for you alone: {operator}"
    yield f"Races are kept in {kept_in}"
    if reach.public_url:
        yield f"Players reach it through your proxy, at {reach.public_url}/"
    elif reach.lan_url:
        yield f"Other devices on this network reach it at {reach.lan_url}/"
        if others:
            yield f"If they cannot, try {' or '.join(f'{url}/' for url in others)}"
    elif is_loopback(reach.listening_on):
        yield "Only this computer can reach it. To let phones and friends join, add --lan."
    else:
        yield "This computer is on no network, so no other can reach it. Join one, and start again."


def about_alerts(sender: AlertSender) -> Iterator[str]:
    ways = ["by email"] if sender.settings.mail else []
    ways += ["by Web Push"] if sender.pusher else []
    if ways := ways + [f"to {name}" for name in sender.settings.channels]:
        yield f"Alerts go {listed(ways)}."
    if sender.settings.push and not sender.pusher:
        yield "Warning: Web Push is off, since it needs HTTPS. Add --public-url https://..."
    if is_loopback(urlsplit(sender.site).hostname):
        yield "Warning: links in alerts work only on this computer. Add --lan or --public-url."


def qr_code(url: str, terminal: TextIO) -> str:
    drawn = io.StringIO()
    try:
        "▀▄█".encode(terminal.encoding)
    except UnicodeError:
        segno.make_qr(url).terminal(drawn)  # In spaces and reverse video, at twice the size.
        return drawn.getvalue()
    segno.make_qr(url).terminal(drawn, compact=True)
    # Its ink is the light squares, so a light terminal would show a negative that some cannot scan.
    line = "\x1b[97;40m{}\x1b[0m\n" if terminal.isatty() else "{}\n"
    return "".join(map(line.format, drawn.getvalue().splitlines()))
