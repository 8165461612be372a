"""This divides a letter among its players, with every doubt that the letter alone raises."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pacenote.core.errors import BadInput, quoted
from pacenote.core.names import printable
from pacenote.core.wording import count
from pacenote.games.bobsleigh.desk.letters import EVERY_BOB, Letter, Parsed, Submission
from pacenote.games.bobsleigh.desk.parser import prose
from pacenote.games.bobsleigh.desk.parser.blocks import BlockParser, Span
from pacenote.games.bobsleigh.desk.parser.corrections import guess_orders, read_correction
from pacenote.games.bobsleigh.desk.parser.lines import BOB, GREETING, RUN, LineSplitter, run_named
from pacenote.games.bobsleigh.desk.parser.quotations import is_quoted, is_reply, mark_quotations
from pacenote.games.bobsleigh.desk.parser.repeats import repeat
from pacenote.games.bobsleigh.desk.parser.tokens import figure, looks_like_orders, name_key

_CLOSING = re.compile(r"(?i)^\W*(?:(?:cheers|thanks|regards|best( \w+s)?|yours|love)\b\W*)?|\W+$")
_ON_BEHALF = re.compile(r"(?i)\b(?:orders|moves|behalf|asked|these|this is)\b|:$")
_NAME_FIRST = "Start them with the player's name and a colon, as in 'Ann:'"


def _read(letter: Letter, like: BlockParser) -> BlockParser:
    parser, subject = BlockParser(like.splitter, like.run, like.runs), letter.envelope.subject
    # A reply's subject is the game master's own words.
    own = looks_like_orders(subject) or not is_reply(subject)
    parser.read(letter.source, [(0, subject)] * own + letter.lines)
    for parsed in parser.parsed:
        if 0 < (line := letter.unsure_from) <= parsed.line:
            problem = f"these orders may be quoted from an older letter, from line {line}"
            parsed.refuse(problem, "Delete that heading if they count, or else delete them")
    for source, lines in letter.enclosures:
        parser.read(source, lines)
    if letter.plain:  # HTML is what the sender saw, but its twin may have other orders.
        twin = replace(letter, lines=letter.plain, plain=[], unsure_from=0)
        other = _read(mark_quotations(twin, like.splitter.entries)[0], like)
        seen = [(each.label, each.orders) for each in parser.parsed]
        if other.parsed and not seen:
            return other
        differing = [p for p in other.parsed if not p.faults and (p.label, p.orders) not in seen]
        parser.parsed += differing * (len(other.parsed) == len(seen))
    return parser


def _guess(letter: Letter, parser: BlockParser) -> None:
    """With no orders of its own, a letter's quoted ones fill in the game master's sheet."""
    lines = [(n, text.lstrip("> ")) for n, text in letter.lines if is_quoted(text)]
    found = _read(Letter(letter.source, lines=lines), parser).parsed[::-1]
    names = [each.name for each in found]
    name = parser.splitter.sender if parser.splitter.sender in names else "".join(names[:1])
    parser.parsed = [replace(each, faults=[]) for each in found if each.name == name]
    for parsed in parser.parsed[:1]:
        problem = "no orders were found outside a quotation, and quoted lines are passed over"
        parsed.refuse(problem, "Take them out of it if they count")


def _may_change(span: Span) -> BadInput:
    problem = f"{quoted(span.tidied)} may change the orders"
    cure = "Write it into them, or put > before it if it is only talk"
    return BadInput(problem, cure, span.source.at(span.line))


def _read_prose(parser: BlockParser, unsure_from: int) -> None:
    """Find a correction in a letter with no orders, or else a guess for the game master's sheet."""
    spans, track = list(_sentences(parser.prose))[:50], parser.track
    doubtful = [p for p in spans if prose.assess(p.text, track, "below", False)[0]]
    if not doubtful:
        return
    span = doubtful[0]
    bob = prose.bob_named(span.text) or 1
    parsed = Parsed(span.owner, bob, span.source, span.line, parser.run)
    rest = read_correction(parsed, [each.text for each in spans], track)
    headings = {each.heading for each in parser.prose if each.heading.given}
    headed = any(h.bob or h.run or span.owner not in ("", h.name) for h in headings)
    alone = len(doubtful) == 1 and len(spans) < 50 and not 0 < unsure_from <= span.line
    if rest is None or headed or not (alone and prose.is_irrelevant(rest, track)):
        conditional = any(prose.is_conditional(each.text) for each in spans)
        if conditional or not guess_orders(parsed, span.text, track):
            return
        parsed.faults.append(_may_change(span))
    parser.corrected = span.line
    parser.parsed.append(parsed)
    parser.unnamed.append(parsed)


def _suggest_correction(span: Span, submission: Submission, parser: BlockParser) -> None:
    """Show a correction on the game master's sheet, if only one set of orders is above it."""
    above = [each for each in submission.parsed[:3] if each.line < span.line]
    if len(above) != 1 or not prose.is_meant(span.text):
        return
    parsed, trial = above[0], replace(above[0], faults=[], notes=[])
    if not (guess_orders(trial, span.text, parser.track) and trial.same):
        return
    if parsed.same:
        parsed.same = replace(parsed.same, corners=parsed.same.corners | trial.same.corners)
    elif parsed.orders:
        repeat(trial, trial.same, None, lambda _: parsed.orders, parser.track)
        parsed.orders = trial.orders or parsed.orders


def _settle_names(parser: BlockParser, letter: Letter) -> None:
    """Orders with no name line are the sender's, unless the letter points to somebody else."""
    entries, sender = parser.splitter.entries, letter.envelope.sender
    named, signed, spoken_for = {each.name for each in parser.parsed} - {""}, set(), set()
    for span in parser.prose if parser.unnamed else ():
        text = re.sub(rf"(?i)^{GREETING} \w+", "", span.text[:200])
        if span.line > parser.parsed[0].line and not (span.used or text.endswith(":")):
            signed.add(entries.player(_CLOSING.sub("", text)))
        if _ON_BEHALF.search(text):
            spoken_for |= {entries.player(w) for w in re.findall(r"\w+", text) if w[0].isupper()}
    signed.discard("")
    for parsed in parser.unnamed:
        if not parsed.name and len(signed | named) == 1 == len(signed):
            parsed.name = min(signed)
        elif not parsed.name and entries.is_open and not named:
            parsed.name = sender
        unchanged = parsed.same and not (parsed.same.push or parsed.same.corners)
        if unchanged and parser.run > 1 and len(parser.parsed) == 1 and "bob" not in parser.context:
            parsed.bob = EVERY_BOB
        if not parsed.name and (who := sender or letter.envelope.address):
            closed = ", and entries closed with the first run" * (not entries.takes_more)
            parsed.refuse(f"no player is known as {quoted(who)}{closed}", _NAME_FIRST)
        elif not parsed.name:
            parsed.refuse("these orders follow no player's name", _NAME_FIRST)
        elif others := (signed | (spoken_for - named)) - {parsed.name, ""}:
            parsed.refuse(f"these orders may be {min(others)}'s", _NAME_FIRST)


def _runs_on(above: Span, span: Span) -> bool:
    if not 1 < span.line == above.line + 1 or above.obeyed or span.obeyed:
        return False
    if above.text[-1] in ".!?" or above.text.startswith("Sent "):
        return False
    said = above.text.split()
    unfinished = len(said) > 2 and said[-1].isalpha() and said[-1].islower()
    return unfinished or len(above.text) > 55 or span.text[0].islower()


def _sentences(prose: list[Span]) -> Iterator[Span]:
    """Join up what a mail program has wrapped."""
    held: list[list[Span]] = []
    for span in (each for each in prose if not each.used):
        if held and len(held[-1]) < 40 and _runs_on(held[-1][-1], span):
            held[-1].append(span)
        else:
            held.append([span])
    return (replace(lines[0], text=" ".join(each.text for each in lines)) for lines in held)


def _assess(span: Span, submission: Submission, parser: BlockParser) -> None:
    text = span.tidied
    runs = {run_named(found) for found in RUN.findall(text)}
    other = runs - {each.run for each in submission.parsed}
    bobs = {figure(found) or 2 for found in BOB.findall(text) if "/" not in found}
    claims = other == runs and re.search(r"(?i)for run|run \w+ orders", text)
    elsewhere = max(other, default=0) > (0 if claims else parser.run)
    elsewhere |= bool(bobs - {each.bob for each in submission.parsed})
    first = submission.parsed[0] if submission.parsed else None
    above = first and first.source == span.source and first.line >= span.line
    place: prose.Place = "among" if span.near else "above" if above else "below"
    changes, asks = prose.assess(text, parser.track, place, elsewhere)
    repeated = any(each.same for each in submission.parsed[:50])
    changes |= place != "above" and prose.continues(text, span.near, repeated)
    if changes and not span.obeyed:
        _suggest_correction(span, submission, parser)
        submission.faults.append(_may_change(span))
    submission.flagged += [text] * (asks or span.obeyed)


def parse_letter(letter: Letter, splitter: LineSplitter, run: int, runs: int) -> list[Submission]:
    """Return a submission for each player, and at least one, once quotations are marked."""
    try:
        parser = _read(letter, BlockParser(splitter, run, runs))
        if not parser.parsed:
            _read_prose(parser, letter.unsure_from)
        _settle_names(parser, letter)
        if parser.quoted and not parser.parsed:
            _guess(letter, parser)
    except BadInput as fault:
        lines = [(number, printable(line)) for number, line in letter.lines[:400]]
        return [Submission(letter, splitter.sender, text=lines, faults=[fault])]
    # In a paste, a player's name and a colon with no orders below them are asked about too.
    owners = () if splitter.sender else (span.owner for span in parser.prose)
    players = filter(splitter.entries.has, owners)
    names = [*(each.name for each in parser.parsed), *players] or [splitter.sender]
    submissions = {name_key(it): Submission(letter, it, notes=[*letter.notes]) for it in names}
    first = submissions[name_key(names[0])]
    first.faults += letter.faults
    for parsed in parser.parsed:
        submissions[name_key(parsed.name)].parsed.append(parsed)

    def submission_of(span: Span) -> Submission:
        return submissions.get(name_key(span.owner), first)

    for span in parser.shown:
        if span.line:
            submission_of(span).text.append((span.line, span.text))
    for span in parser.prose:
        if span.line and not (span.used and span.heading.name):
            submission_of(span).unread.append(span.tidied)
    for span in _sentences(parser.prose):
        if span.line != parser.corrected:
            _assess(span, submission_of(span), parser)
    for submission in submissions.values() if parser.quoted else ():
        verb = "was" if parser.quoted == 1 else "were"
        submission.notes.append(f"{count(parser.quoted, 'quoted line')} {verb} passed over.")
    return list(submissions.values())
