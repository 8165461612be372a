"""This splits a line into headings that say whose orders follow, the orders, and other words."""

import re
from dataclasses import dataclass
from itertools import combinations

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.entries import EntryList
from pacenote.games.bobsleigh.desk.letters import EVERY_BOB
from pacenote.games.bobsleigh.desk.parser.orders import says_same
from pacenote.games.bobsleigh.desk.parser.tokens import (
    CARDINALS,
    ORDINALS,
    classify,
    figure,
    looks_like_orders,
)

NEXT, FINAL = -1, -2
GREETING = r"(?:hi|hello|hey|dear|hiya|greetings|(?:good )?(?:morning|afternoon|evening))\b"
_NTH = rf"{ORDINALS}|[0-9]{{1,2}}(?:st|nd|rd|th)"
_SLED = "(?:bob|sled|sleigh)"
BOB = re.compile(
    rf"(?<![0-9] )(?<!/[0-9])/ ?(?:bob ?)?[0-9]{{1,3}}\b(?!/)"
    rf"|\b(?:{_NTH}|both|all)(?: my)? {_SLED}s?\b"
    rf"|\b{_SLED}:? ?(?:no\.? ?|#)?(?:[0-9]{{1,3}}|one|two|three)\b"
    rf"|\bno\.? ?[1-3] {_SLED}\b",
    re.IGNORECASE,
)
RUN = re.compile(
    rf"\b(?:run|round):? ?#?(?:[0-9]{{1,2}}|{CARDINALS})\b(?: of [0-9]+)?"
    rf"|\b(?:{_NTH}|next|final) run\b",
    re.IGNORECASE,
)
_FILLER = (
    "(?:here(?:'s)?|are|is|my|our|the|these|this|it's|orders?|moves|entry|for|from|time|run|goes|go"
    "|with|try|i'll|let's|please|ok|right|so|and|then|now|new|revised|corrected|correction|updated"
    "|final|as|follows|below|use|name|player|corners|bobsleigh|at|in|on|of|ahead|advance|ps|bobs)"
)
_GAP = r"[ ,.!:*()\[\]-]"
_BEFORE = re.compile(rf"^(?:{_FILLER}(?:{_GAP}+|$))+", re.IGNORECASE)
_AFTER = re.compile(rf"(?:'s)?(?:{_GAP}+{_FILLER})*$", re.IGNORECASE)
_EDGES = " *_,.!:()[]=#-"
_START = re.compile(r"(?i)(?<=[ ,-])(?:[pe] ?[0-9]|push|ease|no push|[0-9]|(?:the )?same|as )")
_CUT = re.compile(
    rf"(?i)^{GREETING}[^,.!:-]{{0,25}}[,.!:-]|[.!?:] |[ ,]+(?=(?:please|thanks?|cheers)\b)"
    r"| (?=[(\[]|-+ |// )"
)
_ASIDE = re.compile(r"(?i)(?:,? (?:since|as|because|while) | \()i(?:'m|'ll| am| will) [^0-9:]*:$")
SEVERAL = re.compile(r"(?i)(?:[0-9-] ?[st]\b|safe|tight|\|).*(?:[0-9]|safe|tight)|(?:[1-6]\W+){3}")
"""It matches more than one corner's orders."""


@dataclass(frozen=True)
class Heading:
    name: str = ""
    bob: int | None = None
    run: int | None = None
    stranger: bool = False
    """This says whether the name is no player's, and so may be no name at all."""

    @property
    def given(self) -> dict[str, str | int]:
        facts = {"name": self.name or None, "bob": self.bob, "run": self.run}
        return {kind: value for kind, value in facts.items() if value is not None}


def run_named(text: str) -> int:
    return (FINAL if "final" in text.lower() else NEXT) if (n := figure(text)) is None else n


Split = tuple[list[Heading], str]
"""It holds a line's headings, and its orders."""


@dataclass(frozen=True)
class LineSplitter:
    track: Track
    entries: EntryList
    sender: str
    """This is the player whose letter it is. With none, any few words may be a name."""

    def heading(self, text: str) -> Heading | None:
        """Return None for prose."""
        player = self.entries.player
        if name := player(text):
            return Heading(name)
        runs, bobs = RUN.findall(text := text[:200]), BOB.findall(text)
        if len(text) == 200 or len(runs) > 1 or len(bobs) > 1 or re.match(GREETING, text, re.I):
            return None
        # Where somebody is called Bob, "Bob 2" may be his second bob or anybody's.
        if bobs and re.match(r"(?i)bob\b(?! ?/)", text) and player("bob"):
            return Heading(text.strip(_EDGES), stranger=True)
        run = run_named(runs[0]) if runs else None
        bob = (EVERY_BOB if (n := figure(bobs[0])) is None else n) if bobs else None
        rest = " ".join(RUN.sub(" ", BOB.sub(" ", text)).split())
        rest = rest if player(rest) else rest.strip(_EDGES)
        bare = re.sub(re.escape(self.track.name), "", rest, flags=re.IGNORECASE).strip(_EDGES)
        core = _AFTER.sub("", _BEFORE.sub("", bare), count=1).strip(_EDGES)
        if (name := player(rest) or player(core)) or not core:
            return Heading(name, bob, run)
        parts = core.split()
        proper = not (parts[0][0].islower() or parts[-1][0].islower())
        alone = core == rest and (len(parts) == 1 or not self.sender)
        likely = len(rest.split()) < 6 and ":" not in rest and (proper or alone)
        return Heading(rest, bob, run, stranger=True) if likely else None

    def split(self, text: str, slips: bool = False, depth: int = 0) -> Split | None:
        """Return None if the line holds anything else. With `slips`, a word may be misspelt."""
        same, _, whose = text.rpartition(" for ")
        again = says_same(same, self.track) and not same.endswith(" as")
        if again and (heading := self.heading(whose)) and heading.given and not heading.name:
            return [heading], same + " as above" * (not re.search("(?i)last|before|but", same))
        head, colon, rest = (part.strip() for part in text.partition(":"))
        sure = classify(text, self.track) in ("orders", "figures") or says_same(text, self.track)
        if sure and not (self.entries.player(head) and SEVERAL.search(rest)):
            return [], text
        whole = self.heading(_ASIDE.sub("", text).rstrip(":* ") or head)
        if whole and (not whole.stranger or (colon and not rest.strip("* "))):
            return [whole], ""
        heading = self.heading(head) if colon and depth < 2 else None
        if heading and (inner := self.split(rest, slips, depth + 1)):
            bare = classify(inner[1], self.track) == "figures" and not SEVERAL.search(inner[1])
            if not (heading.stranger and (bare or not inner[1])):
                return [heading, *inner[0]], inner[1]
        for start in [found.start() for found in _START.finditer(text[:200])][:4]:
            head, rest = text[:start], text[start:]
            # In "Ann 2 3S" the figure may be a bob's.
            unclear = re.match(r"[0-9]+\W+[0-9]", rest) and not head.rstrip().endswith("-")
            sure = classify(rest, self.track) == "orders" or says_same(rest, self.track)
            heading = self.heading(head) if sure and (slips or not unclear) else None
            if heading and not heading.stranger:
                return [heading], text if unclear else rest
        return ([], text) if slips and classify(text, self.track) == "garbled" else None

    def extract(self, text: str) -> tuple[str, Split, str] | None:
        """Find orders that share their line with other words, and return those on either side."""
        if split := self.split(text):
            return "", split, ""
        if not re.search(r"(?i)same|repeat|[0-9]|as (?:last|before)|no change", text):
            return None
        cuts = [found.end() for found in _CUT.finditer(text)]
        spans = combinations(sorted({0, *cuts[:4], *cuts[-4:], len(text)}), 2)
        for start, end in sorted(spans, key=lambda span: span[0] - span[1])[1:]:
            before, after = text[:start].strip(), text[end:].strip()
            if looks_like_orders(before) or SEVERAL.search(after):
                continue
            found, orders = self.split(text[start:end].strip(" ,")) or ([], "")
            closes = before.endswith((".", "!")) and not after and re.match("(?i)push|ease", orders)
            opens = (closes or not start) and classify(orders, self.track) == "orders"
            if opens or SEVERAL.search(orders) or says_same(orders, self.track):
                return before, (found, orders), after
        return ("", split, "") if (split := self.split(text, slips=True)) else None
