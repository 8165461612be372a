"""How much a line matters that was not read as orders. Whatever it is, the receipt shows it."""

import re
from functools import reduce
from typing import Literal

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.lines import BOB, RUN
from pacenote.games.bobsleigh.desk.words import CARDINALS, LONGEST, name_key, tells_of_orders, words

Weight = Literal["talk", "instruction", "change", "conditional change"]

_HARMLESS = re.compile(
    r"(?i)^sent (?:from|with|via) .*|\b(?:(?:hang|hold)(?:ing)?(?: on)? tight|(?:sleep|sit) tight"
    r"|(?:stay|keep|is) safe|play(?:ing)? it safe|safe (?:journey|trip|travels?)|take care"
    r"|push(?:ing)? (?:my|your|our) luck|(?:with|at) ease|permanent address|change of address"
    r"|[0-9]+ \w+ (?:road|rd|street|st|lane|avenue|close)|\S{1,64}@\S+"
    r"|(?:know|sorry|apologies|as|even|wonder(?:ing)?|see|shout) if|if (?:only|that's ok\w*)"
    r"|if you(?: are not the|(?: have)? received)|keep (?:up|well|warm)|go easy on me"
    r"|(?:ignore|disregard|scrap|forget|replaces?) (?:my|the) (?:last|previous|earlier|first)"
    r"(?: \w+)?|use these(?: instead)?|[0-9]+ (?:points?|pts?)|(?:points|total|cost)\W+[0-9]+"
    r"|[1-6] (?:is )?fixed)\b"
)
_NUMBER = rf"(?<![\w.:/])[1-6]{{1,3}}(?![\w/]|[.:][0-9])|\b(?:{CARDINALS})\b"
_LINE = r"\b(?:safe|tight)(?:r|er)?\b"
_PUSH = r"\b(?:push(?:ing)?|eas(?:e|ing)|hundredths?)\b"
_SPECIFIC = re.compile(
    rf"(?:{_PUSH}|\b(?:start|cut) by)(?:\W+(?:up|it|the|start|to|by|of|should|be|is|a))*\W+"
    rf"(?:{_NUMBER}|0)|\b(?:no|drop the|without the) push\b|\bperm(?:anent(?:ly)?)?\b"
    rf"|\b(?:all|every\w*|rest|others|them|it|that|one)(?: \w+){{0,3}} {_LINE}"
    rf"|{_LINE}(?: lines?)? (?:throughout|everywhere|all the way|instead"
    r"|(?:on|at|for) (?:all|every))"
    r"|\b(?:ignore|scrap|scratch|cancel|disregard|forget) (?:all )?(?:that|th[eio]se?|it|the above)"
    r"\b|\b(?:swap|switch|change|correction).*\b(?:corners?|numbers?|push|lines?|two|[1-6])\b"
    rf"|\bmake (?:it|that|the \w+ one) (?:an? )?(?:{_NUMBER})"
)
_CHANGE = re.compile(
    r"\b(?:should|meant?|change|make|swap|switch|instead|correction|actually|oops|sorry|please|now"
    r"|this time|rather|typo)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|hurt|cost|got|rolled|killed|caught|last (?:time|run|month|turn))\b"
)
_CONDITION = re.compile(
    r"\b(?:if|unless|in case|otherwise|provided|depending|as long as|wenn|falls|si|jos|hvis)\b"
    r"|(?:^|[,.] )should (?!be|have)"
)
_INSTRUCTION = re.compile(
    r"\b(?:withdraw\w*|retir\w+|resign\w*|(?:drop|pull)(?:p?ing)? out|(?:count|take|leave) me out"
    r"|nmr|rename|call me|from now on|standing orders?|same (?:as|for|again|orders|but)|ditto"
    r"|(?:spare|remaining|leftover|unspent) points?|take it (?:steady|easy)|(?:other|extra) bob"
    r"|(?:other|remaining|later|future|all|every)(?: the)? runs?|runs [0-9])\b"
    r"|(?:^|[.!,:] |please |(?:can|could|would) you )(?:use|put|make|change|enter|add|spend|keep|go"
    r"|take|swap|repeat|hold|remove|drop|race|don't (?:use|race|run|enter))\b"
)
_THESE = re.compile(r"\b(?:these|those|this is|that's|that is|orders|above|below)\b|^\W*for\b")
_BESIDES = re.compile(r"\b(?:too|also|as well|same|again|follow|later|both|will|i'll)\b")
_OLD = re.compile(r"\b(?:previous(?:ly)?|earlier|old|sent|wrote|said|example|e\.g|or|not|don't)\b")


def _talk(text: str) -> str:
    return name_key(_HARMLESS.sub("", text[:LONGEST]))


def weigh(text: str, track: Track, near: bool, elsewhere: bool) -> Weight:
    """Say whether a remark may change the orders, or at least ask something of the game master.

    One that is `near` stands among the orders or touches them. One that points `elsewhere` names a
    bob or a run that the letter gives no orders for.
    """
    talk, tells = _talk(text), tells_of_orders(_HARMLESS.sub("", text))
    kinds = ("named", "label")
    corners = [w.text for w in words(talk, track) if w.kind in kinds and not w.text[0].isdigit()]
    rest = RUN.sub(
        "", BOB.sub("", reduce(lambda left, name: left.replace(name, ""), corners, talk))
    )
    specific = _SPECIFIC.search(talk) or (corners and re.search(f"{_NUMBER}|{_LINE}|swap", rest))
    curt = near and len(talk.split()) < 5 and re.search(f"{_LINE}|{_PUSH}|^[st]\\W*$", talk)
    curt = curt or (near and len(talk.split()) < 4 and re.search(_NUMBER, rest))
    past = _PAST.search(talk) and not _CHANGE.search(talk)
    moved = elsewhere and _THESE.search(talk) and not _BESIDES.search(talk)
    if (tells or specific or curt or moved) and not past:
        return "conditional change" if _CONDITION.search(talk) else "change"
    asked = (
        tells or (elsewhere and not past) or _CONDITION.search(talk) or _INSTRUCTION.search(talk)
    )
    return "instruction" if asked else "talk"


def disowns(lead: str) -> bool:
    """Whether the words that lead up to some orders may make them old ones, or only an option."""
    talk = _talk(lead)
    clause = re.split(r"[,.!;] |\b(?:so|but)\b", talk)[-1]
    sentence = re.split("[.!] ", talk)[-1]
    return bool(_CONDITION.search(sentence) or _PAST.search(clause) or _OLD.search(clause))
