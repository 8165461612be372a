"""This finds the words that orders are made of, and how much of a line they make up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from pacenote.games.bobsleigh.course import Track

LONGEST = 4000
"""One bob's orders may have so many characters. Twelve named corners take a quarter of them."""
KEYWORDS = ("safe", "tight", "push", "ease", "permanent")
ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
CARDINALS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"

_LOOKALIKES = str.maketrans("\u2010\u2011\u2012–—−\u2018’\u02bc¦\t【】", "------'''| []")
_END = r"(?![^\W\d_])"
_FOR_GOOD = rf"(?:perm(?:anent(?:ly)?)?|for\ good){_END}"
_PUSH = r"push(?:[ -]?start)?"
_SPELT = rf"(?:one|two|three|four|five|six){_END}"
_TO_A_LINE = rf"(?:[1-6 ,/&+]|and|{_SPELT}){{0,24}}(?:safe|tight|(?<=[1-6 ])[st]){_END}"
_WORDS = rf"""
    (?P<steady>(?:start[ :=]+)?(?:no|standard|normal)\ +{_PUSH}{_END}
        | {_PUSH}[ :=]*(?:none|standard|normal){_END} | {_PUSH}\ *:\ *-?\ *$)
  | (?P<push>(?:(?:{_PUSH}|start)[ :=,]*(?=[pec]))?(?:{_FOR_GOOD}\ +)?
        (?:(?:{_PUSH}|cut|ease(?:\ +up)?)(?:\ +{_FOR_GOOD})?(?:\ +by|\ +of|\ +-(?=\ ))?[ :=]*[-+]?
            | [pe][ :=]*(?:-(?=0?\.))?)
        (?:(?:0?\.[0-9]+|0,0[0-9]|[45]\.[0-9]{{2}})(?:\ ?s(?:ec(?:ond)?s?)?{_END})?
            | (?:[0-9]+(?![0-9st]|\.[0-9])|\b{_SPELT})(?:\ hundredths?(?:\ off\b)?)?)
        (?:\ *!|[\s,(]*{_FOR_GOOD})?
        | (?:[1-4]|{_SPELT})(?:\ hundredths?)?\ off\ the\ {_PUSH}{_END}(?:[\s,(]*{_FOR_GOOD})?)
  | (?P<label>(?:(?:corner|turn|bend|c|\#)\ *[0-9]{{1,2}}(?![0-9])|corner\ (?:{CARDINALS}){_END}
            | (?:the\ )?(?:{ORDINALS}|last|[0-9]{{1,2}}(?:st|nd|rd|th))\ (?:corner|bend){_END})
            (?:\ *[:.)=]|\ +-(?=\ ))?
        | [0-9]{{1,2}}\ *[:=] | (?<!\()\b[0-9]{{1,2}}\)(?=\ *[-\w]) | ^\([0-9]{{1,2}}\)(?=\ *[-\w])
        | (?:^|(?<=[|;,]\ ))[0-9]{{1,2}}\.(?=\ +\S) | ^[0-9]{{1,2}}\ +-\ +(?=[0-9]))
  | (?P<span>[0-9]+(?:\ *-\ *|\.)[0-9]+)
  | (?P<numbers>[0-9]+ | {_SPELT}(?={_TO_A_LINE}))
  | (?P<line>(?:safe|tight)(?:\ +line)?{_END} | [st](?![^\W\d_]|'))
  | (?P<joint>(?:and{_END}|[&+]) | (?<=[0-9])\ *-\ *(?=safe|tight) | (?<=[0-9])-(?=[st]))
  | (?P<dash>-|fixed{_END})
  | (?P<bar>[|;])
  | (?P<glue>(?<=[0-9])[,/](?=[0-9]))
  | (?P<comma>[,/]|then{_END})
  | (?P<newline>\n)
  | (?P<space>[ .!()\[\]*"`]|(?:cover(?:ing)?|numbers?|finally){_END}|(?:the\ )?corners:)
  | (?P<strange>[^\W\d_][\w']*|\S)
"""
_TELLING = re.compile(
    r"""(?<![\w.])(?:
        (?i: [0-9]{1,6}[ ,-]{0,3}(?:safe|tight) | p[0-9]! | [1-7]{1,6}t
           | (?:[0-9]{1,6}|-)[st][ ,;|/]{0,3}(?:[0-9]{1,6}|-)[st] | (?:safe|tight)\ ?\|\ ?\w+
           | (?:push(?:[ -]?start)?|ease)[ :+-]{0,3}[0-9]{1,2} | (?:[1-6][ ,|]{1,3}){5}[1-6] )
      | (?:[1-7]{1,6}|-)[ST] | P[1-4]
    )(?![\w'])""",
    re.VERBOSE,
)
_SHORT_NAME = re.compile(
    rf"(?!(?:{CARDINALS}|{ORDINALS}|{'|'.join(KEYWORDS)}|the|and|for|not|all|last|corner|turn|bend"
    rf"|curve|start|run|bob|cut|same|fixed|line|perm)$)[^\W\d_]{{3,}}"
)
_LINK = re.compile(r"(?<!\S)(?=\S*(?:://|\w@\w|www\.))\S+")
_NO_ORDER = re.compile(r"[0-9]{1,2}([/.-])[0-9]{1,2}\1[0-9]{2}|\+.*|\W*[st]?\W*")

LineKind = Literal["", "figures", "garbled", "orders"]


class Token(NamedTuple):
    kind: str
    text: str
    offset: int


def plain(text: str) -> str:
    """Return text without what keyboards and mail programs vary, and nobody sees."""
    if text.isascii():
        return text.replace("\t", " ")
    seen = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(seen).translate(_LOOKALIKES)


def name_key(name: str) -> str:
    """Return a player's or a corner's name, as it is compared."""
    return " ".join(plain(plain(name).casefold()).split())


def figure(text: str) -> int | None:
    """Return the number in `c3`, `3rd`, `third` or `three`."""
    if found := re.search("[0-9]{1,3}", text):
        return int(found[0])
    names = enumerate(f"{ORDINALS}|{CARDINALS}".split("|"))
    return next((n % 12 + 1 for n, name in names if name in text.lower().split()), None)


@lru_cache(maxsize=16)
def _short_names(track: Track) -> dict[str, str]:
    """Return each name by its short forms: a word of it, or first letters, that no other has."""
    names = {name_key(corner.name) for corner in track.corners}
    shorts = {}
    for name in names:
        first = name.split()[0]
        for short in (*name.split(), *(first[:size] for size in range(3, len(first) - 2))):
            alone = not any(short in other for other in names - {name})
            if alone and short != name and _SHORT_NAME.fullmatch(short):
                shorts[short] = name
    return shorts


def _name_pattern(name: str) -> str:
    """A corner called "S" or "Tight" is told from an order by its colon."""
    distinct = any(word.kind in ("strange", "label") for word in tokenize(name))
    return re.escape(name).replace(r"\ ", r"\s") + (r"(?!\w)" if distinct else r"(?=\ *:)")


@lru_cache(maxsize=16)
def _pattern(track: Track | None) -> re.Pattern[str]:
    flags = re.VERBOSE | re.MULTILINE
    if track is None:
        return re.compile(_WORDS, flags)
    keys = {name_key(corner.name) for corner in track.corners}
    names = "|".join(map(_name_pattern, sorted(keys, key=lambda key: (-len(key), key))))
    # A short name is an everyday word too, so it counts only where a corner would stand.
    if shorts := "|".join(_short_names(track)):
        follows = rf"[-:= ]*(?:[1-6]+(?![0-9]|,\ [a-z])|{_TO_A_LINE})"
        names += rf"|(?<=the\ )(?:{shorts})\b|(?:{shorts})\b(?={follows})"
    kinds = "|".join(sorted({corner.kind for corner in track.corners}))
    named = rf"""(?P<named>(?:^(?P<place>[0-9]{{1,2}})\ +\(?|(?<!\w))(?:the\ )?(?P<name>{names})
        (?:\ *\((?:{kinds})\)|\ (?:{kinds})\b)?\)?(?:\ *[:=]|\ *-(?=\ *[0-9]|\ +\S))?)"""
    return re.compile(f"{named}|{_WORDS}", flags)


def tokenize(text: str, track: Track | None = None) -> Iterator[Token]:
    """Yield the tokens of text that has been through `name_key`, a line at a time."""
    for found in _pattern(track).finditer(text):
        if track and found.lastgroup == "named":
            if found["place"]:
                yield Token("label", found["place"], found.start())
            name = found["name"].replace("\n", " ")
            yield Token("named", _short_names(track).get(name, name), found.start())
        elif found.lastgroup in ("push", "numbers"):
            figures = re.sub(_SPELT, lambda spelt: str(figure(spelt[0])), found[0])
            yield Token(found.lastgroup, figures, found.start())
        elif found.lastgroup != "space":
            yield Token(found.lastgroup or "", found[0], found.start())


def looks_like_orders(text: str) -> bool:
    """Return whether it holds something that only orders do, whatever else is around it."""
    return bool(_TELLING.search(_LINK.sub("", plain(text))))


@lru_cache(maxsize=256)
def classify(text: str, track: Track) -> LineKind:
    """Say whether a line is all orders, orders with a slip, or bare figures that may be either."""
    found = list(tokenize(key := name_key(text[:LONGEST]), track))
    kinds = Counter(word.kind for word in found)
    figures = [word.text for word in found if word.kind in ("numbers", "span", "push")]
    if _NO_ORDER.fullmatch(key) or (not kinds["line"] and any(map(_telephonic, figures))):
        return ""
    if strange := [word.text for word in found if word.kind == "strange"]:
        few = kinds["line"] > 2 and len(strange) < kinds["line"] / 2
        slips = figures and len(strange) < 3 and all(map(misspelt, strange))
        return "garbled" if few or slips else ""
    labelled = (kinds["named"] or kinds["label"]) and (figures or key.endswith(":"))
    if labelled or kinds["line"] or kinds["push"] or kinds["steady"]:
        return "orders"
    return "figures" if figures or kinds["named"] or kinds["label"] else ""


def _telephonic(text: str) -> bool:
    return bool(re.search(r"^0[0-9]|(?=[0-9]{3})[0-9]*?(?:[089]|([0-9])[0-9]{0,5}\1)", text[:30]))


def misspelt(word: str) -> bool:
    return bool(get_close_matches(word[:20], KEYWORDS, 1, 0.7))
