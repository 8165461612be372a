"""The words that orders are made of, and whether a line looks like orders at all."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from pacenote.games.bobsleigh.course import Track

LONGEST = 4000
"""Characters in one bob's orders: twelve named corners take a quarter of this."""
KEYWORDS = ("safe", "tight", "push", "ease", "permanent")

_LOOKALIKES = str.maketrans("\u2010\u2011\u2012–—−\u2018’\u02bc¦\t", "------'''| ")
_END = r"(?![^\W\d_])"
_FOR_GOOD = rf"perm(?:anent(?:ly)?)?{_END}"
_PUSH = r"push(?:[ -]?start)?"
_WORDS = rf"""
    (?P<steady>(?:start[ :=]+)?(?:no|standard|normal)\ +{_PUSH}{_END}
        | {_PUSH}[ :=]*(?:none|standard|normal){_END} | {_PUSH}\ *:\ *-?\ *$)
  | (?P<push>(?:(?:{_PUSH}|start)[ :=,]*(?=[pec]))?(?:{_FOR_GOOD}\ +)?
        (?:{_PUSH}|cut|ease(?:\ +up)?|p|e)(?:\ +{_FOR_GOOD})?(?:\ +by|\ +-(?=\ ))?[ :=]*[0-9]+
        (?![0-9st]|\.[0-9])(?:\ *!|[\s,(]*{_FOR_GOOD})?)
  | (?P<label>(?:corner|turn|bend|c|\#)\ *[0-9]{{1,2}}(?![0-9])(?:\ *[:.)=]|\ +-(?=\ ))?
        | [0-9]{{1,2}}\ *[:=] | (?<!\()\b[0-9]{{1,2}}\)(?=\ *[-\w]) | ^\([0-9]{{1,2}}\)(?=\ *[-\w])
        | (?:^|(?<=[|;,]\ ))[0-9]{{1,2}}\.(?=\ +\S) | ^[0-9]{{1,2}}\ +-\ +(?=[0-9]))
  | (?P<span>[0-9]+(?:\ *-\ *|\.)[0-9]+)
  | (?P<numbers>[0-9]+)
  | (?P<line>(?:safe|tight)(?:\ +line)?{_END} | [st](?![^\W\d_]|'))
  | (?P<joint>(?:and{_END}|[&+]) | (?<=[0-9])\ *-\ *(?=safe|tight) | (?<=[0-9])-(?=[st]))
  | (?P<dash>-|fixed{_END})
  | (?P<bar>[|;])
  | (?P<glue>(?<=[0-9])[,/](?=[0-9]))
  | (?P<comma>[,/])
  | (?P<newline>\n)
  | (?P<space>[ .!()\[\]*"]+?)
  | (?P<strange>[^\W\d_][\w']*|\S)
"""
_ANY_SIGN = re.compile(r"[0-9]|safe|tight|push|-\s*[st]\b", re.IGNORECASE)
_INITIAL_OR_DATE = re.compile(r"[st]\.?|[0-9]{1,2}([/.-])[0-9]{1,2}\1[0-9]{2}")
_ADDRESS = re.compile(r"(?<!\S)(?=\S*(?:://|\w@\w|www\.))\S+")
_TELLING = re.compile(
    r"""(?<![\w.])(?:
        (?i: [0-9]{1,6}[ ,-]{0,3}(?:safe|tight) | p[0-9]!
           | (?:push(?:[ -]?start)?|ease)[ :]{0,3}[0-9]{1,2}
           | (?:[0-9]{1,6}|-)[st][ ,;|/]{0,3}(?:[0-9]{1,6}|-)[st]
           | [1-7]{1,6}t | (?:safe|tight)\ ?\|\ ?\w+ | (?:safe|tight)[;,]\ ?(?:safe|tight) )
      | (?:[1-7]{1,6}|-)[ST] | P[1-4]
    )(?![\w'])""",
    re.VERBOSE,
)


class Word(NamedTuple):
    kind: str
    text: str
    offset: int


def plain(text: str) -> str:
    """Text without what keyboards and mail programs vary, and nobody sees."""
    if text.isascii():
        return text.replace("\t", " ")
    seen = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(seen).translate(_LOOKALIKES)


def name_key(name: str) -> str:
    """A player's or a corner's name, as it is compared."""
    return " ".join(plain(plain(name).casefold()).split())


@lru_cache(maxsize=16)
def _pattern(track: Track | None) -> re.Pattern[str]:
    flags = re.VERBOSE | re.MULTILINE
    if track is None:
        return re.compile(_WORDS, flags)
    # A corner called "S" or "Tight" is told from an order by its colon.
    names = "|".join(
        re.escape(name)
        + (r"(?!\w)" if any(w.kind in ("strange", "label") for w in words(name)) else r"(?=\ *:)")
        for name in sorted({name_key(c.name) for c in track.corners}, key=lambda n: (-len(n), n))
    )
    kinds = "|".join(sorted({corner.kind for corner in track.corners}))
    named = rf"""(?P<named>(?:^(?P<place>[0-9]{{1,2}})\ +\(?|(?<!\w))(?:the\ )?(?P<name>{names})
        (?:\ *\((?:{kinds})\))?\)?(?:\ *[:=]|\ *-(?=\ *[0-9]|\ +\S))?)"""
    return re.compile(f"{named}|{_WORDS}", flags)


def words(text: str, track: Track | None = None) -> Iterator[Word]:
    """Of text that has been through `name_key`, a line at a time."""
    for found in _pattern(track).finditer(text):
        if found.lastgroup == "named":
            if found["place"]:
                yield Word("label", found["place"], found.start())
            yield Word("named", found["name"], found.start())
        elif found.lastgroup != "space":
            yield Word(found.lastgroup or "", found[0], found.start())


def tells_of_orders(text: str) -> bool:
    """Whether it holds something that only orders do, whatever else is around it."""
    return bool(_TELLING.search(_ADDRESS.sub("", plain(text))))


def looks_like_orders(text: str, track: Track, figures: int = 1) -> bool:
    """With no line or push to go by, it takes so many `figures`, and no telephone number."""
    if not _ANY_SIGN.search(plain(text)):
        return False
    if tells_of_orders(text):
        return True
    key = name_key(text[:LONGEST])
    if _INITIAL_OR_DATE.fullmatch(key):
        return False
    parts = re.findall(r"\w+", key)
    small = sum(bool(re.fullmatch("[1-7]{1,2}[a-z]?", part)) for part in parts)
    if small > 3 and small * 3 >= len(parts) * 2:
        return True
    found = list(words(key, track))
    kinds = {word.kind for word in found}
    numbers = [word.text for word in found if word.kind in ("numbers", "span")]
    strange = [word.text for word in found if word.kind == "strange"]
    if any(len(n) > 2 and (len(set(n)) < len(n) or set(n) & set("0789")) for n in numbers):
        return False
    if "named" in kinds and (numbers or "line" in kinds) and len(strange) < 3:
        return "line" in kinds or len(strange) < 2
    if strange:
        return bool(numbers) and len(strange) < 3 and all(map(misspelt, strange))
    if kinds & {"line", "push", "steady"}:
        return True
    return len(numbers) >= figures and not any(n.startswith("0") and len(n) > 1 for n in numbers)


def misspelt(word: str) -> bool:
    return bool(get_close_matches(word[:20], KEYWORDS, 1, 0.7))
