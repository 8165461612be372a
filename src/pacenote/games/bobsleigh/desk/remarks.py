"""Lines that cannot be read as orders: which are harmless, and which may alter the orders."""

import re

from pacenote.core.errors import quoted
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.reading import Posted
from pacenote.games.bobsleigh.desk.words import LONGEST, name_key, tells_of_orders, words

_NUMBER = r"(?:(?<![\w.:/])[0-9]{1,2}(?![\w/]|[.:][0-9])|\b(?:one|two|three|four|five|six)\b)"
_LINE = r"\b(?:safe|tight)\b"
_IDIOM = re.compile(
    r"\b(?:(?:hang|hold)(?:ing)?(?: on)? tight|(?:sleep|sit) tight|(?:stay|keep|it) safe$"
    r"|play(?:ing)? it safe|safe (?:journey|trip|travels?)|push(?:ing)? (?:my|your|our) luck"
    r"|(?:with|at) ease|permanent address|change of address)\b"
)
_PUSH = re.compile(rf"\b(?:push(?:ing)?|eas(?:e|ing)|hundredths?)\b|^\W*(?:start|cut)\W*{_NUMBER}")
_PUSH_BY = re.compile(
    r"\b(?:(?:push(?:ing)?|eas(?:e|ing))(?: (?:up|it|the|start|to|by|of))*"
    rf"|(?:start|cut) by)\W+{_NUMBER}|\bno push\b"
)
_FOR_GOOD = re.compile(r"\bperm(?:anent(?:ly)?)?\b")
_EVERY_LINE = re.compile(
    rf"\b(?:all|every\w*|rest|others|last one)(?: (?:of|them|the|corners?|are|on))* {_LINE}"
    rf"|{_LINE}(?: lines?)? (?:throughout|everywhere|all the way|(?:on|at|for) (?:all|every))"
)
_CORNER = re.compile(
    r"\b(?:(?:corner|turn|bend) ?#?(?:[0-9]{1,2}|one|two|three|four|five|six|seven|eight)|c[0-9]"
    r"|(?:first|second|third|[a-z]{3,6}th|last|final|[0-9]{1,2}[a-z]{2}) (?:corner|turn|bend))\b"
)
_TAKE = re.compile(rf"{_NUMBER}|{_LINE}")
_CHANGE = re.compile(r"\b(?:should (?:be|read)|change|make|swap|switch|instead|correction)\b")
_WRAPPED = re.compile(r"[st](?:$|[.,!])|[1-6](?:[ ,]*[1-6])* ?(?:[.,!](?![0-9])|please|thank)")

_TELEPHONE = re.compile(
    r"(?P<label>(?:tel(?:ephone)?|phone|mob(?:ile)?|cell|fax|home|work|office|[cfhmoptw])[.: ]+)?"
    r"(?P<number>[+(]?[0-9][0-9 ()./+-]{5,24}[0-9])(?P<rest>.*)"
)
_DEVICE = re.compile(r"sent (?:from|with|via|using)(?: [^\W\d][\w-]*){1,6} \w+(?: [a-z]+| 5g)*\W?")


def is_signature(text: str) -> bool:
    """A telephone's number or its make, whose figures would pass for orders."""
    key = name_key(text[:LONGEST])
    if len(key) < 80 and _DEVICE.fullmatch(key):
        return not tells_of_orders(re.sub(r"\b[0-9]+[st]\b", "", key, count=1))
    if not (found := _TELEPHONE.fullmatch(key)) or tells_of_orders(found["rest"]):
        return False
    groups = re.findall("[0-9]+", found["number"])
    if len(groups) > 7 or len("".join(groups)) < 7 or re.match(r"\s*[|,;]\s*[0-9]", found["rest"]):
        return False
    odd = any(len(g) > 2 and (len(set(g)) < len(g) or set(g) & set("089")) for g in groups)
    return found["number"][0] in "+0" or bool(found["label"] and (odd or len(found["label"]) > 3))


def _talk(text: str) -> str:
    return _IDIOM.sub("", name_key(text[:LONGEST]).rstrip(".!"))


def _names_a_take(talk: str, track: Track) -> bool:
    named = [word.text for word in words(talk, track) if word.kind == "named"]
    return bool(named and _TAKE.search(talk.replace(named[0], "")))


def alters_orders(text: str, track: Track) -> bool:
    """Whether it reads as a correction, however far below the orders it stands."""
    talk = _talk(text)
    return bool(
        _FOR_GOOD.search(talk)
        or _PUSH_BY.search(talk)
        or _EVERY_LINE.search(talk)
        or (_CORNER.search(talk) and _TAKE.search(_CORNER.sub("", talk)))
        or (_CHANGE.search(talk) and _names_a_take(talk, track))
    )


def weigh(text: str, line: int, posted: Posted, track: Track, near: bool, touching: bool) -> None:
    """Refuse or mention an unread line. A `near` one is within the orders or next after them.

    One that is `touching` has no empty line above it, and may be their wrapped end.
    """
    talk, shown = _talk(text), quoted(text)
    # Numbers with no line are read as safe, so only "tight" could change them.
    takes_a_line = posted.unlined and re.search(r"\btight\b", talk)
    wrapped = posted.unlined and touching and _WRAPPED.match(name_key(text[:LONGEST]))
    if alters_orders(text, track) or (near and (_PUSH.search(talk) or takes_a_line or wrapped)):
        posted.refuse(
            f"{shown} may change these orders, and cannot be read",
            "Write it into them, as in 'push 2' or '3 tight', or put > before it if it is talk",
            line,
        )
    elif takes_a_line or _PUSH.search(talk) or _names_a_take(talk, track):
        posted.passed_over(text)
