"""A saved email, taken apart into its text and its attachments."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_to_datetime
from html.parser import HTMLParser

from pacenote.games.bobsleigh.desk.reading import Lines

Decode = Callable[[bytes], str]

_HEADERS = re.compile(r"\s*(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*)+")
_MIME = re.compile(r"^(?:mime-version|content-type|content-transfer-encoding):", re.I | re.M)
_SENDER = re.compile(r"^(?:from|subject):", re.I | re.M)
# Mail programs mislabel these as one another, so the bytes decide.
_WESTERN = ("utf-8", "us-ascii", "iso-8859-1", "windows-1252")
_BLOCKS = ("p", "div", "li", "tr", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "hr")


def is_mail(name: str, start: str) -> bool:
    """Headers that are merely pasted above a letter are read as talk, and need no taking apart."""
    headers = _HEADERS.match(start)
    mark = _SENDER if name.casefold().endswith(".eml") else _MIME
    return bool(headers and (mark.search(headers[0]) or _MIME.search(headers[0])))


def open_mail(data: bytes) -> EmailMessage:
    return message_from_bytes(data.lstrip(), policy=policy.default)


def time_sent(message: MIMEPart) -> float | None:
    with suppress(ValueError, TypeError, OverflowError):
        return parsedate_to_datetime(str(message["date"])).timestamp()
    return None


def leaves(part: MIMEPart) -> Iterator[list[MIMEPart]]:
    """Each thing that the message holds, in all the forms that it comes in, plain text first."""
    if not part.is_multipart():
        yield [part]
        return
    inner = [each for each in part.iter_parts() if isinstance(each, MIMEPart)]
    if part.get_content_maintype() == "message":
        inner = [each for each in part.get_payload() if isinstance(each, MIMEPart)]
    held = [forms for each in inner for forms in leaves(each)]
    if part.get_content_subtype() == "alternative":
        texts = [form for forms in held for form in forms if is_body(form)]
        held = [forms for forms in held if not is_body(forms[0])]
        if texts:
            yield sorted(texts, key=lambda form: form.get_content_subtype() != "plain")
    yield from held


def is_body(part: MIMEPart) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def payload(part: MIMEPart) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def text_of(part: MIMEPart, decode: Decode) -> str:
    data = payload(part)
    if (charset := part.get_content_charset("utf-8")) not in _WESTERN:
        with suppress(LookupError, ValueError):
            data = data.decode(charset).encode()
    text = decode(data) if data.strip() else ""
    return html_text(text) if part.get_content_subtype() == "html" else text


def unflowed(part: MIMEPart, lines: Lines) -> Lines:
    """In format=flowed, a line that ends in a space goes on in the next."""
    if str(part.get_param("format", "")).casefold() != "flowed":
        return lines
    delete_space = str(part.get_param("delsp", "")).casefold() == "yes"
    joined: list[tuple[int, list[str]]] = []
    goes_on = False
    for number, line in lines:
        text, is_quote = line.removeprefix(" "), line.startswith(">")
        if not goes_on or is_quote:
            joined.append((number, []))
        goes_on = text.endswith(" ") and text != "-- " and not is_quote
        joined[-1][1].append(text[:-1] if goes_on and delete_space else text)
    return [(number, "".join(pieces)) for number, pieces in joined]


class _Text(HTMLParser):
    """Unlike converters to Markdown, it adds no marks but those of quoting."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self.inside = dict.fromkeys(("blockquote", "pre", "style", "script", "title", "tr"), 0)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, 1)
        if tag == "br":
            self._break(always=True)
        elif tag in ("s", "del", "strike"):
            self._add("~")  # Struck-out orders are refused, not raced.

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, -1)
        if tag in ("td", "th"):
            self._add("\t")

    def _edge(self, tag: str, step: int) -> None:
        if tag in self.inside:
            self.inside[tag] = max(self.inside[tag] + step, 0)
        # Word puts a paragraph in every cell, and a row of those is still one line.
        if tag in _BLOCKS and not (tag == "p" and self.inside["tr"]):
            self._break()

    def _break(self, always: bool = False) -> None:
        if always or self.lines[-1]:
            self.lines.append([])

    def _add(self, text: str) -> None:
        if self.lines[-1]:
            self.lines[-1].append(text)
        elif text.strip(" "):
            self.lines[-1].append("> " * bool(self.inside["blockquote"]) + text)

    def handle_data(self, data: str) -> None:
        if self.inside["style"] or self.inside["script"] or self.inside["title"]:
            return
        for number, line in enumerate(data.split("\n") if self.inside["pre"] else [data]):
            if number:
                self._break(always=True)
            self._add(re.sub(r"\s+", " ", line))


def html_text(html: str) -> str:
    parser = _Text()
    parser.feed(html)
    parser.close()
    return "\n".join("".join(line) for line in parser.lines)
