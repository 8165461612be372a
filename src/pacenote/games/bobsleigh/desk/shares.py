"""A letter shared out among its players, with every doubt that can be seen in the letter alone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pacenote.core.errors import BadInput, quoted
from pacenote.core.names import printable
from pacenote.core.wording import count
from pacenote.games.bobsleigh.desk import remarks
from pacenote.games.bobsleigh.desk.corrections import guess_orders, read_correction
from pacenote.games.bobsleigh.desk.letters import Piece, Reader
from pacenote.games.bobsleigh.desk.lines import BOB, GREETING, RUN, Splitter, run_named
from pacenote.games.bobsleigh.desk.reading import EVERY_BOB, Letter, Posted, Share
from pacenote.games.bobsleigh.desk.repeats import repeat
from pacenote.games.bobsleigh.desk.threads import is_quoted, is_reply, unthread
from pacenote.games.bobsleigh.desk.words import figure, name_key, tells_of_orders

_CLOSING = re.compile(r"(?i)^\W*(?:(?:cheers|thanks|regards|best( \w+s)?|yours|love)\b\W*)?|\W+$")
_ON_BEHALF = re.compile(r"(?i)\b(?:orders|moves|behalf|asked|these|this is)\b|:$")
_NAME_FIRST = "Start them with the player's name and a colon, as in 'Ann:'"


def _read(letter: Letter, like: Reader) -> Reader:
    reader, subject = Reader(like.splitter, like.run, like.runs), letter.envelope.subject
    # A reply's subject is the game master's own words.
    own = tells_of_orders(subject) or not is_reply(subject)
    reader.read(letter.source, [(0, subject)] * own + letter.lines)
    for posted in reader.posted:
        if 0 < (line := letter.unsure_from) <= posted.line:
            problem = f"these orders may be quoted from an older letter, from line {line}"
            posted.refuse(problem, "Delete that heading if they count, or else delete them")
    for source, lines in letter.enclosures:
        reader.read(source, lines)
    if letter.plain:  # HTML is what the sender saw, but its twin may have other orders.
        twin = replace(letter, lines=letter.plain, plain=[], unsure_from=0)
        other = _read(unthread(twin, like.splitter.entries)[0], like)
        seen = [(each.label, each.orders) for each in reader.posted]
        if other.posted and not seen:
            return other
        differing = [p for p in other.posted if not p.faults and (p.label, p.orders) not in seen]
        reader.posted += differing * (len(other.posted) == len(seen))
    return reader


def _guess(letter: Letter, reader: Reader) -> None:
    """With no orders of its own, a letter's quoted ones fill in the game master's sheet."""
    lines = [(n, text.lstrip("> ")) for n, text in letter.lines if is_quoted(text)]
    found = _read(Letter(letter.source, lines=lines), reader).posted[::-1]
    names = [each.name for each in found]
    name = reader.splitter.sender if reader.splitter.sender in names else "".join(names[:1])
    reader.posted = [replace(each, faults=[]) for each in found if each.name == name]
    for posted in reader.posted[:1]:
        problem = "no orders were found outside a quotation, and quoted lines are passed over"
        posted.refuse(problem, "Take them out of it if they count")


def _may_change(piece: Piece) -> BadInput:
    problem = f"{quoted(piece.tidied)} may change the orders"
    cure = "Write it into them, or put > before it if it is only talk"
    return BadInput(problem, cure, piece.source.at(piece.line))


def _read_prose(reader: Reader, unsure_from: int) -> None:
    """Find a correction in a letter with no orders, or else a guess for the game master's sheet."""
    pieces, track = list(_sentences(reader.talk))[:50], reader.track
    doubtful = [p for p in pieces if remarks.weigh(p.text, track, "below", False)[0]]
    if not doubtful:
        return
    piece = doubtful[0]
    bob = remarks.bob_named(piece.text) or 1
    posted = Posted(piece.owner, bob, piece.source, piece.line, reader.run)
    rest = read_correction(posted, [each.text for each in pieces], track)
    headings = {each.heading for each in reader.talk if each.heading.given}
    headed = any(h.bob or h.run or piece.owner not in ("", h.name) for h in headings)
    alone = len(doubtful) == 1 and len(pieces) < 50 and not 0 < unsure_from <= piece.line
    if rest is None or headed or not (alone and remarks.is_idle(rest, track)):
        conditional = any(remarks.is_conditional(each.text) for each in pieces)
        if conditional or not guess_orders(posted, piece.text, track):
            return
        posted.faults.append(_may_change(piece))
    reader.corrected = piece.line
    reader.posted.append(posted)
    reader.unnamed.append(posted)


def _pencil_in(piece: Piece, share: Share, reader: Reader) -> None:
    """Show a correction on the game master's sheet, if only one set of orders is above it."""
    above = [each for each in share.posted[:3] if each.line < piece.line]
    if len(above) != 1 or not remarks.is_meant(piece.text):
        return
    posted, trial = above[0], replace(above[0], faults=[], notes=[])
    if not (guess_orders(trial, piece.text, reader.track) and trial.same):
        return
    if posted.same:
        posted.same = replace(posted.same, corners=posted.same.corners | trial.same.corners)
    elif posted.orders:
        repeat(trial, trial.same, None, lambda _: posted.orders, reader.track)
        posted.orders = trial.orders or posted.orders


def _settle_names(reader: Reader, letter: Letter) -> None:
    """Orders with no name line are the sender's, unless the letter points to somebody else."""
    entries, sender = reader.splitter.entries, letter.envelope.sender
    named, signed, spoken_for = {each.name for each in reader.posted} - {""}, set(), set()
    for piece in reader.talk if reader.unnamed else ():
        text = re.sub(rf"(?i)^{GREETING} \w+", "", piece.text[:200])
        if piece.line > reader.posted[0].line and not (piece.used or text.endswith(":")):
            signed.add(entries.player(_CLOSING.sub("", text)))
        if _ON_BEHALF.search(text):
            spoken_for |= {entries.player(w) for w in re.findall(r"\w+", text) if w[0].isupper()}
    signed.discard("")
    for posted in reader.unnamed:
        if not posted.name and len(signed | named) == 1 == len(signed):
            posted.name = min(signed)
        elif not posted.name and entries.is_open and not named:
            posted.name = sender
        unchanged = posted.same and not (posted.same.push or posted.same.corners)
        if unchanged and reader.run > 1 and len(reader.posted) == 1 and "bob" not in reader.context:
            posted.bob = EVERY_BOB
        if not posted.name and (who := sender or letter.envelope.address):
            closed = ", and entries closed with the first run" * (not entries.takes_more)
            posted.refuse(f"no player is known as {quoted(who)}{closed}", _NAME_FIRST)
        elif not posted.name:
            posted.refuse("these orders follow no player's name", _NAME_FIRST)
        elif others := (signed | (spoken_for - named)) - {posted.name, ""}:
            posted.refuse(f"these orders may be {min(others)}'s", _NAME_FIRST)


def _runs_on(above: Piece, piece: Piece) -> bool:
    if not 1 < piece.line == above.line + 1 or above.obeyed or piece.obeyed:
        return False
    if above.text[-1] in ".!?" or above.text.startswith("Sent "):
        return False
    said = above.text.split()
    unfinished = len(said) > 2 and said[-1].isalpha() and said[-1].islower()
    return unfinished or len(above.text) > 55 or piece.text[0].islower()


def _sentences(talk: list[Piece]) -> Iterator[Piece]:
    """Join up what a mail program has wrapped."""
    held: list[list[Piece]] = []
    for piece in (each for each in talk if not each.used):
        if held and len(held[-1]) < 40 and _runs_on(held[-1][-1], piece):
            held[-1].append(piece)
        else:
            held.append([piece])
    return (replace(lines[0], text=" ".join(each.text for each in lines)) for lines in held)


def _weigh(piece: Piece, share: Share, reader: Reader) -> None:
    text = piece.tidied
    runs = {run_named(found) for found in RUN.findall(text)}
    other = runs - {each.run for each in share.posted}
    bobs = {figure(found) or 2 for found in BOB.findall(text) if "/" not in found}
    claims = other == runs and re.search(r"(?i)for run|run \w+ orders", text)
    elsewhere = max(other, default=0) > (0 if claims else reader.run)
    elsewhere |= bool(bobs - {each.bob for each in share.posted})
    first = share.posted[0] if share.posted else None
    above = first and first.source == piece.source and first.line >= piece.line
    place: remarks.Place = "among" if piece.near else "above" if above else "below"
    changes, asks = remarks.weigh(text, reader.track, place, elsewhere)
    repeated = any(each.same for each in share.posted[:50])
    changes |= place != "above" and remarks.continues(text, piece.near, repeated)
    if changes and not piece.obeyed:
        _pencil_in(piece, share, reader)
        share.faults.append(_may_change(piece))
    share.flagged += [text] * (asks or piece.obeyed)


def read_letter(letter: Letter, splitter: Splitter, run: int, runs: int) -> list[Share]:
    """Return a share for each player in an unthreaded letter, and always at least one."""
    try:
        reader = _read(letter, Reader(splitter, run, runs))
        if not reader.posted:
            _read_prose(reader, letter.unsure_from)
        _settle_names(reader, letter)
        if reader.quoted and not reader.posted:
            _guess(letter, reader)
    except BadInput as fault:
        lines = [(number, printable(line)) for number, line in letter.lines[:400]]
        return [Share(letter, splitter.sender, text=lines, faults=[fault])]
    # In a paste, a player's name and a colon with no orders below them are asked about too.
    owners = () if splitter.sender else (piece.owner for piece in reader.talk)
    players = filter(splitter.entries.has, owners)
    names = [*(each.name for each in reader.posted), *players] or [splitter.sender]
    shares = {name_key(name): Share(letter, name, notes=[*letter.notes]) for name in names}
    first = shares[name_key(names[0])]
    first.faults += letter.faults
    for posted in reader.posted:
        shares[name_key(posted.name)].posted.append(posted)

    def share_of(piece: Piece) -> Share:
        return shares.get(name_key(piece.owner), first)

    for piece in reader.shown:
        if piece.line:
            share_of(piece).text.append((piece.line, piece.text))
    for piece in reader.talk:
        if piece.line and not (piece.used and piece.heading.name):
            share_of(piece).unread.append(piece.tidied)
    for piece in _sentences(reader.talk):
        if piece.line != reader.corrected:
            _weigh(piece, share_of(piece), reader)
    for share in shares.values() if reader.quoted else ():
        verb = "was" if reader.quoted == 1 else "were"
        share.notes.append(f"{count(reader.quoted, 'quoted line')} {verb} passed over.")
    return list(shares.values())
