"""How much a line matters that was not read as orders. Whatever it is, the receipt shows it."""

import re
from functools import reduce
from typing import Literal

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.lines import BOB, RUN
from pacenote.games.bobsleigh.desk.words import CARDINALS, LONGEST, name_key, tells_of_orders, words

Place = Literal["above", "among", "below"]
"""Where a remark stands, to its player's orders."""

_HARMLESS = re.compile(
    r'(?i)^sent (?:from|with|via) .*|^["“][^"“”0-9]*["”]$'
    r"|\b(?:(?:hang|hold)(?:ing)?(?: on)? tight|(?:sleep|sit) tight"
    r"|(?:stay|keep|all is|(?:everyone|family|lead|attachments?|e-?mails?) (?:is|are)) safe"
    r"|play(?:ing)? it safe|safe (?:journey|trip|travels?)|take care"
    r"|push(?:ing)? (?:my|your|our) luck|(?:with|at) ease|permanent address|change of \w+"
    r"|[0-9]+ \w+ (?:road|rd|street|st|lane|avenue|close)|\S{1,64}@\S+"
    r"|(?:know|sorry|apologies|as|even|wonder(?:ing)?|see|shout) if|if (?:only|that's ok\w*)"
    r"|if you(?: are not the|(?: have)? received)|keep (?:up|well|warm)|go easy on me"
    r"|(?:ignore|disregard|scrap|forget|replaces?) (?:my|the) (?:last|previous|earlier|first)"
    r"(?: \w+)?|(?<!n't )(?<!not )use these(?: instead)?|[0-9]+ (?:points?|pts?)"
    r"|(?:points|total|cost)\W+[0-9]+|[1-6] (?:is )?fixed|same to you|all the same)\b"
)
_NUMBER = rf"(?<![\w.:/])[1-6]{{1,3}}(?![\w/]|[.:][0-9])|\b(?:{CARDINALS})\b"
_LINE = r"\b(?:safe|tight)(?:r|er)?\b"
_PUSH = r"\b(?:push(?:ing)?|eas(?:e|ing)|hundredths?)\b"
_SPECIFIC = re.compile(
    rf"(?:{_PUSH}|\b(?:start|cut) by)(?:\W+(?:up|it|the|start|to|by|of|should|be|is|a))*\W+"
    rf"(?:{_NUMBER}|0)|\b(?:no|drop the|without the|out the) push\b|\bperm(?:anent(?:ly)?)?\b"
    rf"|\b(?:all|every\w*|rest|others|them|it|that|one)(?: \w+){{0,3}} {_LINE}"
    rf"|{_LINE}(?: lines?)? (?:throughout|everywhere|all the way|(?:on|at|for) (?:all|every))"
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


def _talk(text: str) -> str:
    return name_key(_HARMLESS.sub("", text[:LONGEST].replace("’", "'")))


def weigh(text: str, track: Track, place: Place, elsewhere: bool) -> tuple[bool, bool]:
    """Return whether a remark may change the orders, and whether it may be a note to keep.

    One that points `elsewhere` names a bob or a run that the letter gives no orders for.
    """
    talk, tells = _talk(text), tells_of_orders(_HARMLESS.sub("", text))
    kinds = ("named", "label")
    corners = [w.text for w in words(talk, track) if w.kind in kinds and not w.text[0].isdigit()]
    rest = reduce(lambda left, name: left.replace(name, ""), corners, BOB.sub("", talk))
    figure, manner = re.search(_NUMBER, RUN.sub("", rest)), re.search(f"{_LINE}|{_PUSH}", rest)
    corrects, after, size = _CORRECTS.search(talk), place != "above", len(talk.split())
    signs = (
        tells or _SPECIFIC.search(talk),
        corners and (figure or re.search(_LINE, rest) or (corrects and after)),
        after and (_RETRACTS.search(talk) or (corrects and (figure or manner))),
        place == "among" and ((manner and size < 5) or (figure and size < 4) or talk in ("s", "t")),
        elsewhere and _THESE.search(talk) and not _BESIDES.search(talk),
    )
    past = _PAST.search(talk) and not (corrects or re.search(r"\b(?:now|please|this time)\b", talk))
    if any(signs) and not past:
        return True, bool(_CONDITION.search(talk))
    unclear = tells or (not past and (elsewhere or (after and manner)))
    return False, bool(unclear or _CONDITION.search(talk) or _INSTRUCTION.search(talk))


def disowns(lead: str, touching: bool) -> bool:
    """Whether words lead up to some orders, and may make them old ones or only an option."""
    unfinished = lead[-1].isalpha() and (touching or re.search("(?i)orders|moves", lead))
    sentence = re.split("[.!] ", _talk(lead))[-1] if unfinished or lead[-1] == ":" else ""
    clause = re.split(r"[,;] |\b(?:so|but)\b", sentence)[-1]
    return bool(_CONDITION.search(sentence) or _PAST.search(clause) or _OLD.search(clause))
