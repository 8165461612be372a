"""What games' editors draw over their boards."""

from collections.abc import Iterable
from html import escape
from itertools import count

from pacenote.core.errors import Keys
from pacenote.kit import svg
from pacenote.kit.editor.interface import Edit
from pacenote.kit.editor.keys import write_keys
from pacenote.kit.editor.state import EditorState


def title(words: str) -> str:
    return svg.tag("title", escape(words))


def target(outline: Iterable[complex], class_: str = "") -> str:
    """Return a shape that lights up when it is pointed at."""
    return svg.tag("path", d=svg.polygon(outline), class_=f"target {class_}".strip())


def asks(edit: Edit) -> str:
    """Return the value of a `data-edit` or a `data-drag`."""
    return EditorState.asks(edit.do, write_keys(edit.keys), edit.value)


def handle(
    editing: EditorState, keys: Keys, *shapes: str, drag: Edit | None = None, live: bool = False
) -> str:
    """Group shapes that pick something.

    They follow a drag as they are, or if it is `live` the whole board is redrawn as it goes.
    """
    path = write_keys(keys)
    more = {"data_drag": asks(drag)} if drag else {}
    more |= {"data_live": ""} if live else {}
    return svg.tag("g", *shapes, data_pick=path, class_="picked" * editing.is_picked(path), **more)


def steady(at: complex, *shapes: str, class_: str = "") -> str:
    """Place shapes that are drawn about the origin, in pixels of the screen at most zooms."""
    inner = svg.tag("g", *shapes, class_=f"steady {class_}")
    return svg.tag("g", inner, transform=svg.placed(at))


def reach(radius: float) -> str:
    """Return what a finger must hit for a grip, which stays as large when the grip shrinks."""
    return svg.tag("circle", r=radius, class_="reach")


def plus(at: complex, edit: Edit, words: str) -> str:
    shapes = title(words), reach(12), svg.tag("circle", r=11), svg.tag("text", "+", y=7)
    return svg.tag("g", steady(at, *shapes, class_="grip"), data_edit=asks(edit))


def danger_width(words: str) -> float:
    return svg.text_width(words, 12) + 12


def danger(at: complex, words: str) -> str:
    """Return a warning sign, with a few words under it."""
    width = danger_width(words)
    plate = svg.box(complex(-width / 2, 13), complex(width, 18), svg.INK, rx=4)
    return steady(
        at,
        svg.fill("M0-16l15 26h-30z", svg.YELLOW, stroke=svg.RED, stroke_width=3.5),
        svg.lettering(svg.text("!", 1j, 15, svg.INK)),
        svg.tag("g", plate, svg.lettering(svg.fitted(words, 22j, 12, "#fff")), class_="wording"),
        class_="danger-spot",
    )


def rectangle(corner: complex, size: complex) -> list[complex]:
    return [corner, corner + size.real, corner + size, corner + 1j * size.imag]


def fresh_name(stem: str, taken: Iterable[str]) -> str:
    used = [name.casefold() for name in taken]
    names = (f"{stem} {number}" for number in count(len(used) + 1))
    return next(name for name in names if name.casefold() not in used)
