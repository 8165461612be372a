"""A plain correction to one corner is read from prose, and anything else is only guessed."""

import re
from dataclasses import replace

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.letters import AS_SENT, Parsed
from pacenote.games.bobsleigh.desk.parser.orders import parse_orders, says_same
from pacenote.games.bobsleigh.desk.parser.tokens import LONGEST, name_key, tokenize

_STOP = re.compile(r"[.!?]+(?: |$)")
_REPLACED = re.compile(r",? (?:instead of|rather than|not) ((?:[1-6] ?)+|\w+)(?: ?(?:safe|tight))?")
_PLAIN = re.compile(
    r"""(?:(?:sorry(?:\ \w+(?=,))?|oops|oo?h|please|actually|on\ reflection|ps
            |(?:(?:one|a|small)\ )*(?:change|correction|tweak))[ ,:-]+)*
        (?:(?:make|change)\ (?:my\ )?|(?=.*\ should\ be\ ))(?P<change>[^,]+?(?:,\ ?[0-9][^,]*?)*)
        (?:,?\ please)?(?:,\ (?:the\ )?rest\ (?:stays|as|is|unchanged)(?:\ (?:as|it|is|sent))*)?""",
    re.VERBOSE,
)
_HEDGE = re.compile(
    r"\?|n't|\b(?:not?|never|or|but|maybe|perhaps|might|jok\w+|kidding|ignore|next|last|later"
    r"|final|bobs?|sleds?|both|second|he|she|his|her|says?|said|only"
    r"|when|also|too|one|after|before)\b|\. and\b"
)
_STRAY = re.compile(r"[07-9]|(.)\1")
_KEPT = ("push", "steady", "numbers", "line", "label", "named")


def read_correction(parsed: Parsed, sentences: list[str], track: Track) -> str | None:
    """Read a letter that says no more than `make the Wall 4 tight`, and return the rest of it."""
    parts = _STOP.split(text := name_key(". ".join(sentences))[:LONGEST])
    plain = [
        (part, found) for part in parts if (found := _PLAIN.fullmatch(_REPLACED.sub("", part)))
    ]
    plain = [each for each in plain if says_same(f"same but {each[1]['change']}", track)]
    if len(plain) != 1 or len(text) == LONGEST:
        return None
    part, found = plain[0]
    rest, replaced = text.replace(part, "", 1), _REPLACED.findall(part)
    parse_orders(trial := replace(parsed, faults=[]), [(0, f"same but {found['change']}")], track)
    if trial.faults or not trial.same or len(trial.same.corners) != 1 or _HEDGE.search(rest):
        return None
    parsed.same = replace(trial.same, when=AS_SENT, replaced="".join(replaced).replace(" ", ""))
    return rest


def guess_orders(parsed: Parsed, remark: str, track: Track) -> bool:
    """Fill in `parsed` from the words of orders alone, for the game master to check."""
    found = []
    for part in _STOP.split(_REPLACED.sub("", name_key(remark[:LONGEST]))):
        kept = [word for word in tokenize(part, track) if word.kind in _KEPT]
        kept = [word for word in kept if word.kind != "numbers" or not _STRAY.search(word.text)]
        found += kept * any(word.kind != "numbers" for word in kept)
    if whole := sum(word.kind == "line" for word in found) == len(track.corners):
        takes = (word for word in found if word.kind not in ("label", "named"))
        text = " ".join(word.text + " |" * (word.kind == "line") for word in takes)
    else:
        text = " ".join(["same but", *(word.text for word in found)])
    parse_orders(trial := replace(parsed, faults=[]), [(0, text)], track)
    if not trial.faults:
        parsed.orders = trial.orders if whole else None
        parsed.same = trial.same and replace(trial.same, when=AS_SENT)
    return not trial.faults
