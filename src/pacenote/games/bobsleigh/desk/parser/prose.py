"""This judges how much a line matters that was not read as orders. The receipt shows them all."""

import re
from functools import reduce
from typing import Literal

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.parser.lines import BOB, RUN
from pacenote.games.bobsleigh.desk.parser.tokens import (
    CARDINALS,
    LONGEST,
    figure,
    looks_like_orders,
    name_key,
    tokenize,
)

Place = Literal["above", "among", "below"]
"""This is where a remark stands, to its player's orders."""

_NO_REMARK = re.compile(
    r"(?i)\b(?:[0-9]+ \w+ (?:road|rd|street|st|lane|avenue|close)|\S{1,64}@\S+)\b"
    r"|numbers with no line were read as safe, at [^.0-9]*"
)
"""It matches an address, or a receipt's own words, in which corners are no orders."""
_HARMLESS = re.compile(
    r'(?i)^sent (?:from|with|via) .*|^["“][^"“”0-9]*["”]$'
    r"|^total(?:[\W0-9]|for|the|push|points)*$"
    r"|\b(?:(?:hang|hold)(?:ing)?(?: on)? tight|(?:sleep|sit) tight"
    r"|(?:stay|keep|all is|(?:everyone|family|lead|attachments?|e-?mails?) (?:is|are)) safe"
    r"|play(?:ing)? it safe|safe (?:journey|trip|travels?)|take care"
    r"|push(?:ing)? (?:my|your|our) luck|(?:with|at) ease|permanent address|change of \w+"
    r"|(?:know|sorry|apologies|as|even|wonder(?:ing)?|see|shout) if|if (?:only|that's ok\w*)"
    r"|if you(?: are not the|(?: have)? received)|keep (?:up|well|warm)|go easy on me"
    r"|(?:ignore|disregard|scrap|forget|replaces?) (?:my|the) (?:last|previous|earlier|first)"
    r"(?: \w+)?|(?<!n't )(?<!not )use these(?: instead)?|[0-9]+ (?:points?|pts?)"
    r"|(?:points|pts|total|cost)\W+[0-9]+|[1-6] (?:is )?fixed|same to you|all the same)\b"
)
_NUMBER = rf"(?<![\w.:/])[1-6]{{1,3}}(?![\w/]|[.:][0-9])|\b(?:{CARDINALS})\b"
_LINE = r"\b(?:safe|tight)(?:r|er)?\b"
_PUSH = r"\b(?:push(?:ing)?|eas(?:e|ing)|hundredths?)\b"
_SPECIFIC = re.compile(
    rf"(?:{_PUSH}|\b(?:start|cut) by)(?:\W+(?:up|it|the|start|to|by|of|should|be|is|a))*\W+"
    rf"(?:{_NUMBER}|0)|\b(?:no|drop the|without the|out the) push\b|\bperm(?:anent(?:ly)?)?\b"
    rf"|\b(?:all|every\w*|rest|others|them|it|that|one)(?: \w+){{0,3}} {_LINE}"
    rf"|{_LINE}(?: lines?)? (?:throughout|everywhere|all the way|(?:on|at|for) (?:all|every|the))"
)
_RETRACTS = re.compile(
    r"\b(?:ignore|scrap|scratch|cancel|disregard|forget|(?:don't|do not) (?:use|race|run))"
    r" (?:all )?(?:that|th[eio]se?|it|the above)\b"
)
_CORRECTS = re.compile(
    r"\b(?:should|meant?|change|make|swap|switch|instead|correction|actually|oops|sorry|wait"
    r"|rather|typo|mistake|wrong|second thoughts|on reflection)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|hurt|cost|got|rolled|killed|caught|last (?:time|run|month|turn))\b"
)
_STORY = re.compile(
    r"^(?:that|those) .* (?:hurt|cost|killed|caught)(?: me| us)?(?: out| last \w+)?$"
    r"|^(?:i|we|you) rolled (?:a |another )?[1-6](?: (?:at|on|in) (?:the )?\w+)?(?: last \w+)?$"
    r"|^last (?:time|run|month) (?:i|we) (?:went|had|sent)(?: (?:[pe]?[1-6]+[st]?|safe|tight|\|))+$"
)
_INTENT = re.compile(
    r"'ll\b|'d\b|\b(?:now|please|this (?:time|run|one)|will|shall|want|need|better|again|going"
    r"|let|give|put|use|add|cover|take|have|try|go|is|so|except|same)\b"
)
_CLAUSE = re.compile(
    r"[.!?;:,](?: |$)(?![0-9-])|[()]| - | (?:and|but|as|since|because|like|which) |\bthough "
)
_A_NUMBER = re.compile(r"\ba [1-6](?:[.,!]?(?: |$)(?<![0-9] )| (?:at|on|in|for)\b)")
_GOES_ON = re.compile(r"\W*(?:except|apart from|other than|save for|bar|with the exception)\b")
_JOINS = re.compile(r"\W*(?:but|only|though|although|however|with|without|plus|minus)\b")
_SIGNS_OFF = re.compile(r"\W*(?:(?:please|thanks?|cheers|ta|good luck|regards|best)\b|\w+\W*x*$)")
_A_BOB = re.compile(
    r"\b(?:bobs?|sleds?|sleighs?|both|other|second|third|(?:no\.?|number) (?:2|two))\b"
)
_LIKEWISE = re.compile(
    r"\b(?:same|identical|cop(?:y|ies)|repeats?|unchanged|no changes?"
    r"|as (?:before|above|last|well|is)|unaltered|stays?|leave|both of|too|again"
    r"|follows?|what it did|last time|these|those)\b"
)
_DITTO = re.compile(
    r"\b(?:ditto|likewise|same(?= (?:as|for|again|orders|goes|with|but)\b|[.,!]|$))"
)
_CONDITION = re.compile(
    r"\b(?:if|unless|in case|otherwise|provided|depending|as long as|wenn|falls|si|jos|hvis)\b"
    r"|(?:^|[,.] )(?:should (?!be|have)|(?:when|once) .*,)"
)
_INSTRUCTION = re.compile(
    r"\b(?:withdraw\w*|retir\w+|resign\w*|(?:drop|pull)(?:p?ing)? out|(?:count|take|leave) me out"
    r"|nmr|rename|call me|from now on|standing orders?|same (?:as|for|again|orders|but)|ditto"
    r"|(?:spare|remaining|leftover|unspent) points?|take it (?:steady|easy)|other (?:bob|sled|one)"
    r"|(?:other|remaining|later|future|all|every)(?: the)? runs?|runs [0-9])\b"
    r"|(?:^|[.!,:] |please |(?:can|could|would) you )(?:use|put|make|change|enter|add|spend|keep|go"
    r"|take|swap|repeat|hold|remove|drop|race)\b(?! this:)"
)
_THESE = re.compile(r"\b(?:these|those|this is|that's|that is|orders|above|below)\b|^\W*for\b")
_BESIDES = re.compile(r"\b(?:too|also|as well|same|again|follow|later|both|will|i'll)\b")
_OLD = re.compile(
    r"\b(?:previous(?:ly)?|earlier|old|sent|wrote|said|example|e\.g|reference|or|not|don't"
    r"|[0-9]+[./][0-9]+)\b"
)


def _significant(text: str) -> str:
    return name_key(_HARMLESS.sub("", _NO_REMARK.sub("", text[:LONGEST].replace("’", "'"))))


def _mentions(key: str, track: Track) -> tuple[bool, bool, bool]:
    """Return whether it has a corner, a number to cover, and a line or a push."""
    kinds = ("named", "label")
    corners = [w.text for w in tokenize(key, track) if w.kind in kinds and not w.text[0].isdigit()]
    rest = reduce(lambda left, name: left.replace(name, ""), corners, BOB.sub("", key))
    number, manner = re.search(_NUMBER, RUN.sub("", rest)), re.search(f"{_LINE}|{_PUSH}", rest)
    return bool(corners), bool(number), bool(manner)


def _is_story(key: str, track: Track) -> bool:
    """Return whether all that it says of orders is what befell in an earlier run."""
    clauses = [each.strip() for each in _CLAUSE.split(re.sub(r"(?<=p[0-9])!", "", key))]
    rest = " ".join(clause for clause in clauses if not _STORY.search(clause))
    present = any(_mentions(rest, track)) or looks_like_orders(rest.upper())
    told = any(map(_STORY.search, clauses))
    return told and not (present or _INTENT.search(key) or _CORRECTS.search(key))


def continues(text: str, touching: bool, repeated: bool) -> bool:
    """Return whether it goes on with the sentence of the orders above, `repeated` or not."""
    key, lower = name_key(text[:LONGEST]), text.lstrip("(-, ")[:1].islower()
    unfinished = lower and (repeated or re.match(r"\W*(?:and|or|if|unless|at|on|in|for|as)\b", key))
    joined = _JOINS.match(key) or unfinished
    return bool(_GOES_ON.match(key) or (touching and joined and not _SIGNS_OFF.match(key)))


def is_irrelevant(text: str, track: Track) -> bool:
    """Return whether it is sure to say nothing of orders."""
    key = _significant(text)
    signs = _CONDITION, _RETRACTS, _INSTRUCTION, _DITTO, RUN, re.compile(r"\b[1-6]+[st]?\b")
    corner, _, manner = _mentions(key, track)
    return not (corner or manner or any(sign.search(key) for sign in signs))


def bob_named(text: str) -> int | None:
    """Return the bob that some words seem to speak of."""
    if found := BOB.search(text := text[:LONGEST]):
        return figure(found[0])
    return 2 if re.search(r"(?i)\b(?:the|my) (?:other|second)\b", text) else None


def is_conditional(text: str) -> bool:
    return bool(_CONDITION.search(_significant(text)))


def is_meant(text: str) -> bool:
    """Return whether it asks outright for a change, with no condition."""
    key = _significant(text)
    return bool(_CORRECTS.search(key) or _GOES_ON.match(key)) and not _CONDITION.search(key)


def assess(text: str, track: Track, place: Place, elsewhere: bool) -> tuple[bool, bool]:
    """Return whether a remark may change the orders, and whether it may be a note to keep.

    One that points `elsewhere` names a bob or a run that the letter gives no orders for.
    """
    key, tells = _significant(text), looks_like_orders(_HARMLESS.sub("", text))
    _, number, manner = _mentions(key, track)
    # Beside a corner's name, even "play it safe" may be an order.
    whole = name_key(_NO_REMARK.sub("", text[:LONGEST]))
    corners = _mentions(whole, track)[0]
    corrects, after, size = _CORRECTS.search(key), place != "above", len(key.split())
    signs = (
        tells or _SPECIFIC.search(key),
        corners and (number or re.search(_LINE, whole) or (corrects and after)),
        after and (_RETRACTS.search(key) or ((corrects or " there" in key) and (number or manner))),
        place == "among" and ((manner and size < 5) or (number and size < 4) or key in ("s", "t")),
        elsewhere and _THESE.search(key) and not _BESIDES.search(key),
        _A_BOB.search(key) and _LIKEWISE.search(key) and (elsewhere or after),
        after and ((_JOINS.match(key) and (number or manner)) or _A_NUMBER.search(key)),
        elsewhere and "both" in key,
        after and _DITTO.search(key) and not re.search(r"\bruns?\b", key),
    )
    if any(signs) and not _is_story(key, track):
        return True, bool(_CONDITION.search(key))
    unclear = tells or (not _PAST.search(key) and (elsewhere or (after and manner)))
    return False, bool(unclear or _CONDITION.search(key) or _INSTRUCTION.search(key))


def casts_doubt(lead: str, touching: bool) -> bool:
    """Return whether words lead up to some orders, and may make them old ones or only an option."""
    unfinished = lead[-1].isalpha() and (touching or re.search("(?i)orders|moves", lead))
    sentence = re.split("[.!] ", _significant(lead))[-1] if unfinished or lead[-1] == ":" else ""
    clause = re.split(r"[,;] |\b(?:so|but)\b", sentence)[-1]
    return bool(_CONDITION.search(sentence) or _PAST.search(clause) or _OLD.search(clause))
