"""This tells the sender's own lines from quoted ones, and finds where another letter begins.

A quotation that is recognised gets a `>` before each line. One that may be is only marked as such.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from email import policy
from email.utils import parsedate_to_datetime
from functools import cache

from mailparser_reply.constants import MAIL_LANGUAGES
from mailparser_reply.parser import EmailMessage

from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk.entries import EntryList
from pacenote.games.bobsleigh.desk.letters import Envelope, Letter, Lines
from pacenote.games.bobsleigh.desk.parser.tokens import looks_like_orders, name_key, plain

_ROLES = {
    "from": "from|von|de|da|van|fra|från|od|lähettäjä|от|发件人|差出人|보낸 사람",
    "date": "date|sent|datum|gesendet|envoyé|enviad[oa].*|fecha|data|inviato|verzonden|sendt|dato"
    "|skickat|lähetetty|wysłano|odesláno|отправлено|дата|发送时间|送信日時|보낸 날짜",
    "to": "to|an|à|para|a|aan|till?|do|komu|vastaanottaja|кому|收件人|宛先|받는 사람",
    "subject": "subject|betreff|objet|asunto|assunto|oggetto|onderwerp|emne|ämne|aihe|temat"
    "|předmět|тема|主题|件名|제목",
    "other": "b?cc|reply-to|importance|attachments|message-id|mime-version|content-.*|x-.*",
}
_FIELD = re.compile(r"\*{0,2}([^\W\d][\w -]{0,25}?)\*{0,2} ?:\*{0,2}(.*)")
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WHEN = re.compile(r"(?<![0-9])(?:20[0-9]{2}|[0-9]{1,2}:[0-9]{2})(?![0-9])|[0-9]/[0-9]+/[0-9]")
_WROTE = re.compile(
    r"(?<!\bi )\b(?:wrote|writes)(?: on .*:| ?:?)$|(?:^quoting|schrieb|a écrit|escribió"
    r"|escreveu|scritto|schreef|skrev|kirjoitti|napsal|napisa|pisze|írta|a scris|yazd|έγραψε"
    r"|написа|пишет|写道|작성).*:$"
)
_ORIGINAL = re.compile(
    "origin|ursprüngl|ursprungl|oorspr|oprind|opprinn|alkuper|orygin|исходн|原始"
)
_FORWARD = re.compile(
    "forwarded|weitergeleitet|transféré|réexpédié|reenviad|encaminhad|inoltrat|doorgestuurd"
    "|vidarebefordr|videresend|välitet|przekazan|пересл|пересыл|转发|転送"
)
_TITLE = re.compile(r"[-_]{2,} ?[^\W\d_][^:]{3,50}?[-_]{2,}")
_REPLY = re.compile(r"(?i)(?:re|aw|sv|vs|antw|odp|r|res|rif|ответ|回复)(?:\[[0-9]+\])? ?:")
_PASSED_ON = re.compile(r"(?:fwd?|wg|tr|rv|enc|i|vb|vl|doorst) ?:", re.IGNORECASE)
_ENVELOPE = ("from", "to", "subject", "date")
_HEAD = 250


def is_quoted(line: str) -> bool:
    return bool(re.match(r"\s*[A-Z]{0,3}>", plain(line[:_HEAD])))


def is_reply(subject: str) -> bool:
    return bool(_REPLY.match(subject) or _PASSED_ON.match(subject))


def introduces_a_copy(line: str) -> bool:
    """Return whether a mail program would write this line above a header that it copies."""
    key = name_key(line[:_HEAD])
    return bool((_TITLE.fullmatch(key) and " " in key) or (_FORWARD.search(key) and key[-1] == ":"))


def envelope(headers: dict[str, str], style: str = "") -> Envelope:
    sender, to, subject, date = (
        printable(" ".join(str(policy.default.header_factory("x", text[:_HEAD])).split()))
        for text in (" ".join(headers.get(key, "").split()) for key in _ENVELOPE)
    )
    sent, address = None, _ADDRESS.search(sender)
    with suppress(ValueError, TypeError, OverflowError):
        date += " 00:00" * (":" not in date)
        time = parsedate_to_datetime(re.sub(r"(?i) at\b| ?[ap]m\b", "", date))
        if half := re.search(r"(?i)[0-9] ?([ap])m\b", date):
            time = time.replace(hour=time.hour % 12 + 12 * (half[1] in "pP"))
        sent = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    name = re.sub(r"mailto:|[<>\[\]()\"*]", "", _ADDRESS.sub("", sender)).strip(" '")
    return Envelope(name, address[0].casefold() if address else "", to, subject, sent, style)


@cache
def _known_attribution() -> re.Pattern[str]:
    pattern: re.Pattern[str] = EmailMessage("", list(MAIL_LANGUAGES)).HEADER_REGEX
    return pattern


def _header(lines: Lines, start: int) -> tuple[int, Envelope]:
    """Return the length of any header here: known by its words, or by an address and a date."""
    fields: dict[str, str] = {}
    size = known = 0
    role = style = ""
    for _, text in lines[start : start + 40]:
        found = _FIELD.fullmatch(plain(text[:_HEAD]).strip())
        if found and (key := name_key(found[1])):
            role = next((role for role, keys in _ROLES.items() if re.fullmatch(keys, key)), "")
            if role in fields.keys() - {"other"} or (role != "subject" and looks_like_orders(text)):
                break
            fields[role or key], style = found[2], key if role == "date" else style
        elif role and text[:1].isspace() and text.strip() and not looks_like_orders(text):
            fields[role] += text
        else:
            break
        size += 1
        known = size if role else known
    if "from" in fields and len(fields.keys() & set(_ENVELOPE)) > 1:
        return known, envelope(fields, style or "none")
    first, *rest = [*fields.values(), ""]
    if size > 2 and _ADDRESS.search(first) and any(map(_WHEN.search, rest)):
        return size, envelope({"from": first}, next(iter(fields)))
    return 0, Envelope()


class _QuotationMarker:
    def __init__(self, letter: Letter, entries: EntryList) -> None:
        self.entries, self.all = entries, letter.lines
        self.letters = [replace(letter, lines=[])]
        self.quoting = self.written = self.deep = False
        """These say if the sender has `written` any orders, and a quotation is `deep` in text."""

    def read(self) -> list[Letter]:
        index = 0
        while index < len(self.all):
            letter, (number, text) = self.letters[-1], self.all[index]
            size, header = (0, Envelope()) if is_quoted(text) else _header(self.all, index)
            if size:
                self._below_header(index, size, header)
            elif not (self.quoting or is_quoted(text)) and self._attribution(number, text):
                self._quote(index, 1)
            else:
                letter.lines.append((number, f"> {text}" if self.quoting and text else text))
                self.deep = self.quoting and (self.deep or bool(text.strip()))
                own = not (self.quoting or is_quoted(text))
                self.written |= own and bool(looks_like_orders(text) or re.search("(?i)same", text))
            index += size or 1
        return self.letters

    def _quote(self, index: int, size: int) -> None:
        """Where marks follow a heading, they say how far its quotation goes."""
        self.letters[-1].lines += [(n, f"> {text}") for n, text in self.all[index : index + size]]
        below = (text for _, text in self.all[index + size : index + size + 9] if text.strip())
        self.quoting = self.quoting or not is_quoted(next(below, ""))

    def _attribution(self, number: int, text: str) -> bool:
        """Return whether this line ends a heading like `On 1 May, Ann wrote:`, wrapped or not."""
        letter, key = self.letters[-1], name_key(text[:_HEAD])
        if _TITLE.fullmatch(key) and not _WHEN.search(key):
            word = key.strip("-_ ")
            ours = re.search(r"\b(?:run|orders|bob)", word) or self.entries.find(word) is not None
            if not (ours or _ORIGINAL.search(key)) and (self.written or not _FORWARD.search(key)):
                letter.unsure_from = letter.unsure_from or number
            return not ours and bool(_ORIGINAL.search(key))
        if not key.strip("- ").endswith((":", "wrote")) or looks_like_orders(text):
            return False
        wrapped = 0
        for size in (2, 1) if not _WHEN.search(key) else ():
            above = [line for _, line in letter.lines[-size:]]
            whole = all(line.strip() and not is_quoted(line) for line in above)
            dated = len(above) == size and _WHEN.search(above[0][:_HEAD])
            if whole and dated and not looks_like_orders(" ".join(above)):
                wrapped = size
        start = len(letter.lines) - wrapped
        joined = " ".join([*(line for _, line in letter.lines[start:]), text])
        text = plain(joined)[-_HEAD:].strip("- ")
        dated, addressed = _WHEN.search(text), _ADDRESS.search(text)
        said = _WROTE.search(name_key(text)) and (re.search("[0-9@]", text) or len(key.split()) < 5)
        if said or (dated and (addressed or _known_attribution().fullmatch(text))):
            letter.lines[start:] = [(n, f"> {line}") for n, line in letter.lines[start:]]
            return True
        if addressed or (dated and (self.written or not re.search(r"\b(?:run|orders)\b", key))):
            letter.unsure_from = letter.unsure_from or number
        return False

    def _below_header(self, index: int, size: int, header: Envelope) -> None:
        """A header begins this letter, a forwarded one, the next of a paste, or a quotation."""
        letter, number = self.letters[-1], self.all[index][0]
        own = letter.envelope
        above = next((text for _, text in reversed(letter.lines[-9:]) if text.strip()), "")
        titled = introduces_a_copy(above.removeprefix("> "))
        forwarded = (titled and _FORWARD.search(name_key(above))) or _PASSED_ON.match(own.subject)
        bare = not (own.style or titled or self.quoting)
        if not self.written and (forwarded or bare) and not (self.quoting and not titled):
            letter.envelope = replace(header, sent=header.sent or own.sent)
            # What a player passes on from somebody else may be the game master's own report.
            report = self.entries.sender(own) and not self.entries.sender(header)
            letter.unsure_from, self.quoting = number if report else 0, False
        elif (forwarded or size < 3) and not (self.quoting or own.style == header.style):
            letter.unsure_from = letter.unsure_from or number
        elif not titled and (unsure := self._next_letter(header)) is not None:
            self.letters.append(Letter(letter.source, header, unsure_from=number * unsure))
            self.quoting = self.written = False
        else:
            # An unknown title is explained by the header below it.
            letter.unsure_from *= not (titled and letter.unsure_from >= number - 3)
            self.quoting &= not titled or self.deep
            self._quote(index, size)

    def _next_letter(self, header: Envelope) -> bool | None:
        """Return None if it is quoted, and else whether it may be."""
        own = self.letters[-1].envelope
        player = self.entries.sender(header)
        if not own.style:
            above = name_key(" ".join(text for _, text in self.letters[-1].lines[:200]))
            return True if player and name_key(player).split()[0] not in above else None
        dated = own.sent is not None and header.sent is not None
        ahead = (header.sent or 0) - (own.sent or 0) if dated else -1
        to = [found[0] for each in (own, header) if (found := _ADDRESS.search(each.to.casefold()))]
        if own.address and own.address in to[1:] and len(set(to)) > 1:
            return None
        if own.style != header.style:
            return False if player and ahead > 0 and not is_reply(own.subject) else None
        again = (header.sender, header.address) == (own.sender, own.address)
        return (again and ahead < 0) or (is_reply(own.subject) and not player)


def mark_quotations(letter: Letter, entries: EntryList) -> list[Letter]:
    """Return the letter with its quotations marked, and any others that were pasted below it."""
    return _QuotationMarker(letter, entries).read()
