"""Opening the post: whatever a file is, the orders in it."""

from collections.abc import Iterable
from dataclasses import replace
from email.message import MIMEPart

from pacenote.core.errors import BadInput, quoted
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk import mail
from pacenote.games.bobsleigh.desk.letters import read_letter
from pacenote.games.bobsleigh.desk.reading import Lines, Reading, Source
from pacenote.games.bobsleigh.desk.sheets import delimited_rows, has_headings, read_rows
from pacenote.games.bobsleigh.desk.unpacking import Allowance
from pacenote.games.bobsleigh.desk.words import name_key, tells_of_orders
from pacenote.games.bobsleigh.desk.workbooks import ZIP, read_workbook

ORDERS_BYTES = COURSE_BYTES
_READABLE = (".txt", ".csv", ".tsv", ".xlsx")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Post:
    """Reads orders for one course. `decode` turns a text file's bytes into text."""

    def __init__(self, track: Track, players: Iterable[str], decode: mail.Decode) -> None:
        self._track, self._decode = track, decode
        self._players = frozenset(map(name_key, players))
        self._allowance = Allowance()

    def read(self, name: str, data: bytes) -> Reading:
        """Whatever the bytes, this gives orders and faults, and raises nothing."""
        reading = Reading(printable(name))
        source, self._allowance = Source(reading.file), Allowance()
        try:
            if len(data) > ORDERS_BYTES:
                raise BadInput("it is over the limit of 1 MB", "Send the orders alone")
            wide = b"\0" in data[:100] and not data.startswith(ZIP)
            letter = self._decode(data).encode() if wide else data.removeprefix(_BYTE_ORDER_MARK)
            text = letter.decode("latin-1").replace("\r\n", "\n").replace("\r", "\n")
            if mail.is_mail(name, text):
                self._mail(letter, text, source, reading)
            else:
                self._file(data, source, reading)
        except BadInput as fault:
            reading.found.append(fault.inside(reading.file))
        return reading

    def _file(self, data: bytes, source: Source, reading: Reading) -> None:
        if data.startswith(ZIP):
            self._workbook(data, source, reading)
        elif data.strip():
            text = self._decode(data)
            if text.lstrip()[:14].casefold().startswith(("<!doctype html", "<html")):
                text, source = mail.html_text(text), _inside(source, "its text")
            self._text(list(enumerate(text.split("\n"), 1)), source, reading)

    def _text(self, lines: Lines, source: Source, reading: Reading) -> None:
        rows = delimited_rows("\n".join(text for _, text in lines), self._track)
        if rows is None:
            parts = [(number, part) for number, text in lines for part in text.splitlines() or [""]]
            read_letter(parts, source, self._track, self._players, reading)
        else:
            rows = [(lines[line - 1][0], cells) for line, cells in rows]
            read_rows(rows, source, self._track, self._players, reading)

    def _workbook(self, data: bytes, source: Source, reading: Reading) -> None:
        tabs = read_workbook(data, self._allowance)
        for name, rows in tabs.items():
            tab = _inside(source, f"tab {quoted(name)}") if len(tabs) > 1 else source
            tab = replace(tab, unit="row")
            if has_headings(rows, self._track):
                read_rows(rows, tab, self._track, self._players, reading)
            else:
                lines = [(number, " ".join(cells)) for number, cells in rows]
                read_letter(lines, tab, self._track, self._players, reading)

    def _mail(self, data: bytes, whole: str, source: Source, reading: Reading) -> None:
        try:
            message = mail.open_mail(data)
            source = replace(source, sent=mail.time_sent(message))
            for header, value in message.raw_items():
                if "-" not in header and tells_of_orders(value) and header.casefold() != "received":
                    problem = f"the header {quoted(header)} looks like orders"
                    cure = "Move them into the message, below an empty line"
                    reading.found.append(BadInput(problem, cure, source.file))
            for forms in mail.leaves(message):
                if mail.is_body(forms[0]):
                    self._body(forms, whole, source, reading)
                else:
                    self._attachment(forms[0], source, reading)
        except BadInput:
            raise
        # The standard library's parser lets these out of malformed headers and deep nests.
        except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
            raise BadInput("the email is damaged", "Paste its text instead") from None

    def _body(self, forms: list[MIMEPart], whole: str, source: Source, reading: Reading) -> None:
        for form in forms:
            text, found = mail.text_of(form, self._decode), Reading(reading.file)
            raw = mail.payload(form).decode("latin-1").replace("\r\n", "\n")
            # Lines are the file's own where it shows them as they are.
            start = whole.find(f"\n\n{raw}") if form.get_content_subtype() == "plain" else -1
            first = whole.count("\n", 0, start) + 3 if start >= 0 else 1
            lines = mail.unflowed(form, list(enumerate(text.split("\n"), first)))
            self._text(lines, source if start >= 0 else _inside(source, "the message"), found)
            if found.found or found.notes:
                reading.found += found.found
                reading.notes += found.notes
                return

    def _attachment(self, part: MIMEPart, source: Source, reading: Reading) -> None:
        name = part.get_filename() or part.get_content_type()
        source, data = _inside(source, f"attachment {quoted(name)}"), mail.payload(part)
        try:
            if part.get_content_type() in ("text/plain", "text/csv", "text/html"):
                text = mail.text_of(part, self._decode)
                self._text(list(enumerate(text.split("\n"), 1)), source, reading)
            elif name.casefold().endswith(_READABLE) or "spreadsheetml" in part.get_content_type():
                self._file(data, source, reading)
            else:
                reading.notes.append(f"The attachment {quoted(name)} was not read.")
        except BadInput as fault:
            reading.found.append(fault.inside(str(source)))


def _inside(source: Source, part: str) -> Source:
    return replace(source, part=f"{source.part}, {part}" if source.part else part)
