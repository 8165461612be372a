"""Lines of a fixed form, such as `give {seat} {energy} EP`, read and written from one pattern."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from pacenote.games.cirque import facts, rulings
from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.notation import figures
from pacenote.games.cirque.pack import Sailing
from pacenote.games.cirque.pose import inches


class Slot(NamedTuple):
    pattern: str
    write: Callable[[Any], str]
    read: Callable[..., Any]


def one_of(literal: Any) -> Slot:
    return worded({word: word.replace("_", " ") for word in get_args(literal)})


def worded(words: dict[Any, str]) -> Slot:
    values = {word: value for value, word in words.items()}
    return Slot(f"({'|'.join(values)})", words.__getitem__, values.__getitem__)


_NUMBER = Slot(figures.WHOLE, str, int)
_FROM_ONE = Slot(figures.WHOLE, lambda index: str(index + 1), figures.read_seat)
_SLOTS = {
    **dict.fromkeys(("energy", "value", "gates"), _NUMBER),
    **dict.fromkeys(("seat", "target", "spoiler", "referee"), _FROM_ONE),
    "degrees": Slot(r"(-?\d{1,3})", str, int),
    "gap": Slot(figures.LENGTH, inches, figures.read_length),
    "pose": Slot(figures.POSE, figures.write_pose, figures.read_pose),
    "quadrant": one_of(facts.Quadrant),
    "sailing": one_of(Sailing),
    "part": one_of(Part),
    "called": one_of(rulings.Called),
    "verdict": one_of(rulings.Verdict),
    "box": one_of(rulings.Box),
    "answered": worded({True: "answered", False: "unanswered"}),
    "forced": worded({True: "forced", False: "deliberate"}),
    "parried": worded({True: "from close by", False: "from afar"}),
}


class Form:
    """Each name in braces is a field of `kind`. Its other fields must be at their defaults."""

    def __init__(self, kind: type, text: str, /, **own_slots: Slot) -> None:
        self.kind, self.text = kind, text
        self._slots = {name: (_SLOTS | own_slots)[name] for name in re.findall(r"{(\w+)}", text)}
        patterns = {name: slot.pattern for name, slot in self._slots.items()}
        self._pattern = re.compile(text.casefold().format(**patterns))

    def write(self, value: Any) -> str:
        words = {name: slot.write(getattr(value, name)) for name, slot in self._slots.items()}
        return self.text.format(**words)

    def read(self, words: str) -> Any:
        """Return what a tidied line says, or None if it has another form."""
        if not (found := self._pattern.fullmatch(words)):
            return None
        groups, fields = list(found.groups()), {}
        for name, slot in self._slots.items():
            width = re.compile(slot.pattern).groups
            fields[name], groups = slot.read(*groups[:width]), groups[width:]
        return self.kind(**fields)


def read_any(forms: Iterable[Form], words: str) -> Any:
    """Return what a tidied line says in the first form that it has, or else None."""
    return next(filter(None, (form.read(words) for form in forms)), None)
