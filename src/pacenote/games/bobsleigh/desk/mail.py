"""This finds the letters in a file, whatever kind of file it is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import MIMEPart

from pacenote.core.errors import BadInput, quoted
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk.html_text import html_text
from pacenote.games.bobsleigh.desk.letters import Letter, Lines, Source
from pacenote.games.bobsleigh.desk.parser.quotations import envelope, introduces_a_copy
from pacenote.games.bobsleigh.desk.parser.tokens import looks_like_orders
from pacenote.games.bobsleigh.desk.workbook_limits import Budget
from pacenote.games.bobsleigh.desk.workbooks import ZIP, read_workbook
from pacenote.kit.files import decode

ORDERS_BYTES = COURSE_BYTES
_READABLE = (".txt", ".csv", ".tsv", ".xlsx")
# Mail programs mislabel these as one another, so the bytes decide.
_WESTERN = ("utf-8", "us-ascii", "iso-8859-1", "windows-1252")
_HEADERS = re.compile(r"^(From \S+ .*[0-9]\n)?((?:[!-9;-=?-~]+:.*\n(?:[ \t]+\S.*\n)*)+)", re.M)
_TRANSPORT = re.compile(r"^(?:mime-version|content-[\w-]+|message-id|received):", re.I | re.M)
_BOUNDARY = re.compile(r'boundary="?([^";\n]+)', re.IGNORECASE)


def _starts(text: str) -> Iterator[int]:
    """Yield where each saved message begins, in an mbox or merely one after another."""
    resume, mbox = 0, text.startswith("From ")
    for found in _HEADERS.finditer(text):
        at, headers = found.start(), found[2]
        saved = _TRANSPORT.search(headers) and re.search("^from:", headers, re.I | re.M)
        above = text[max(at - 200, 0) : at].rstrip().rpartition("\n")[2]
        if found[1] or (saved and at >= resume and not (mbox or introduces_a_copy(above))):
            yield at
            # A message that is attached to this one lies before its last boundary.
            if not mbox and (boundary := _BOUNDARY.search(headers)):
                resume = text.find(f"\n--{boundary[1]}--", at, at + ORDERS_BYTES)


def _lines(text: str, first: int = 1) -> Lines:
    rows = enumerate(text.split("\n"), first)
    return [(n, part) for n, row in rows for part in row.splitlines() or [""]]


def _unflowed(part: MIMEPart, lines: Lines) -> Lines:
    """In format=flowed, a line that ends in a space goes on in the next, if quoted alike."""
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


class _FileReader:
    def __init__(self, source: Source) -> None:
        self.source, self.budget = source, Budget()
        self.letters: list[Letter] = []
        self.raw, self.first = "", 1

    def open(self, data: bytes) -> None:
        if data.startswith(ZIP):
            self._enclose(self._begin(), data, self.source)
            return
        data = decode(data).encode() if b"\0" in data[:100] else data
        text = re.sub("\r\n?", "\n", data.removeprefix(b"\xef\xbb\xbf").decode("latin-1"))
        starts = list(_starts(text))
        if (loose := text[: starts[0]] if starts else text).strip() or not starts:
            words = decode(loose.encode("latin-1")) if loose.strip() else ""
            is_html = words.lstrip()[:14].casefold().startswith(("<!doctype html", "<html"))
            letter = self._begin()
            letter.lines = _lines(self._seen(letter, words) if is_html else words)
        self.first += loose.count("\n")
        for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
            self.raw = text[start:end]
            body = re.sub("(?m)^>From ", "From ", self.raw) if text[:5] == "From " else self.raw
            try:
                self._message(message_from_bytes(body.encode("latin-1"), policy=policy.default))
            except BadInput as fault:
                self.letters[-1].faults.append(fault.inside(self.source.at(self.first)))
            # The standard library's parser lets these out of malformed headers and deep nests.
            except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
                place = self.source.at(self.first)
                self._begin().faults.append(BadInput("the email is damaged", "Paste it", place))
            self.first += self.raw.count("\n")

    def _begin(self) -> Letter:
        self.letters.append(Letter(self.source))
        return self.letters[-1]

    def _message(self, message: MIMEPart) -> None:
        letter, headers = self._begin(), {}
        for key, value in message.raw_items():
            text = decode(b"=" + str(value).encode("utf-8", "surrogateescape"))[1:]
            headers[key.casefold()] = text
            if not re.search("(?i)-|received|references|subject", key) and looks_like_orders(text):
                problem = f"the header {quoted(key)} looks like orders"
                cure = "Move them into the message, below an empty line"
                letter.faults.append(BadInput(problem, cure, self.source.at(self.first)))
        letter.envelope = replace(envelope(headers), style="mime")
        body = message.get_body(("html", "plain"))
        self._parts(letter, message, {id(body): "lines", id(message.get_body(("plain",))): "plain"})
        if letter.notes[:1] and letter.notes[0].startswith("Struck"):
            letter.plain = []  # It shows what was struck out as if it stood.
        elif not any(text.strip() for _, text in letter.lines):
            letter.lines, letter.plain = letter.plain, []
        if body and (body.get_content_subtype() == "html" or dict(letter.lines[:1]).keys() == {1}):
            letter.source = self.source.inside("the message")

    def _parts(self, letter: Letter, part: MIMEPart, bodies: dict[int, str]) -> None:
        kind, name = part.get_content_type(), part.get_filename() or part.get_content_type()
        if part.is_multipart():
            for inner in part.get_payload():
                if isinstance(inner, MIMEPart) and kind == "message/rfc822":
                    self._message(inner)
                elif isinstance(inner, MIMEPart):
                    self._parts(letter, inner, bodies)
            return
        data = part.get_payload(decode=True)
        data, source = data if isinstance(data, bytes) else b"", self.source
        if id(part) in bodies:
            setattr(letter, bodies[id(part)], self._text(letter, part, data))
        elif kind in ("text/plain", "text/csv", "text/html"):
            lines = self._text(letter, part, data)
            letter.enclosures.append((source.inside(f"attachment {quoted(name)}"), lines))
        elif name.casefold().endswith(_READABLE) or "spreadsheetml" in kind:
            self._enclose(letter, data, source.inside(f"attachment {quoted(name)}"))
        else:
            letter.notes.append(f"The attachment {quoted(name)} was not read.")

    def _text(self, letter: Letter, part: MIMEPart, data: bytes) -> Lines:
        # Lines are the file's own where it shows them as they are.
        start = self.raw.find("\n\n" + data[:200].decode("latin-1"))
        if (charset := part.get_content_charset("utf-8")) not in _WESTERN:
            with suppress(LookupError, ValueError):
                data = data.decode(charset).encode()
        text = decode(data) if data.strip() else ""
        if part.get_content_subtype() == "html":
            return _lines(self._seen(letter, text))
        first = self.first + self.raw.count("\n", 0, start) + 2 if start >= 0 else 1
        return _unflowed(part, _lines(text, first))

    def _seen(self, letter: Letter, html: str) -> str:
        text, struck = html_text(html)
        if struck:
            letter.notes.insert(0, f"Struck out, and so not read: {printable(' / '.join(struck))}")
        return text

    def _enclose(self, letter: Letter, data: bytes, source: Source) -> None:
        try:
            if not data.startswith(ZIP):
                letter.enclosures.append((source, _lines(decode(data))))
                return
            for name, lines in (tabs := read_workbook(data, self.budget)).items():
                tab = source.inside(f"tab {quoted(name)}") if len(tabs) > 1 else source
                letter.enclosures.append((replace(tab, unit="row"), lines))
        except BadInput as fault:
            letter.faults.append(fault.inside(str(source)))


def open_post(name: str, data: bytes) -> list[Letter]:
    """Return the letters in a file, whatever its bytes."""
    reader = _FileReader(source := Source(printable(name)))
    try:
        if len(data) > ORDERS_BYTES:
            raise BadInput("it is over the limit of 1 MB", "Send the orders alone")
        reader.open(data)
    except BadInput as fault:
        return [Letter(source, faults=[fault.inside(source.file)])]
    return reader.letters
