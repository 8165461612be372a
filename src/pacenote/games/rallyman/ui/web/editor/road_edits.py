"""Changes to the parts of one road. Each gives what is then picked."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.limits import SPACES
from pacenote.core.schema import convert
from pacenote.games.rallyman.course import RUN_OUT, Part, Rally, short_landings
from pacenote.games.rallyman.ui.web.editor.handles import end_of
from pacenote.games.rallyman.ui.web.editor.sketch import holder_of, legible, sketch_of, stage_at
from pacenote.kit.editor.draft import GONE, Draft
from pacenote.kit.editor.interface import Edit, verbs
from pacenote.kit.editor.state import EditorState

NEW = {
    "straight": Part(straight=3),
    "left": Part(corner="left", inside=3),
    "right": Part(corner="right", inside=3),
    "bump": Part(bump=3),
}
MOST_SPREAD = 100
"""Only so many parts change at a time, as each is a change to the file."""


def _one_of(value: object, choices: Collection[str]) -> str:
    if (word := str(value)) not in choices:
        raise BadInput(f"there is no {quoted(value)}", nearest(word, choices))
    return word


def part_at(editing: EditorState[Rally], keys: Keys) -> tuple[Keys, tuple[Part, ...], int]:
    """Return the keys of a part's road, that road, and the part's position in it."""
    holder = holder_of(editing.layout, keys)
    road, parts = (*holder, "road"), stage_at(editing.layout, holder).road
    if keys[:-1] != road or keys[-1] not in range(len(parts)):
        raise BadInput(*GONE)
    return road, parts, int(keys[-1])


def last_of(parts: tuple[Part, ...], first: int, value: Any) -> int:
    """Return the position of the part that a stretch of road runs to."""
    last = str(value.get("last")) if isinstance(value, dict) else ""
    if last not in map(str, range(first, len(parts))):
        raise BadInput(*GONE)
    return int(last)


def add(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Add a part after the picked one, or last. It takes up the snow; a bump brings a landing."""
    holder = holder_of(editing.layout, editing.picked)
    road, parts = (*holder, "road"), stage_at(editing.layout, holder).road
    chosen = editing.index(*road)
    index = len(parts) if chosen is None else chosen + 1
    if chosen is not None and parts[chosen].bump:  # Its landing comes first.
        while index < len(parts) and parts[index].straight and _lacking(parts[chosen:index]):
            index += 1
    snow = bool(parts) and parts[index - 1].snow
    part = replace(NEW[_one_of(edit.value, NEW)], snow=snow)
    editing.insert((*road, index), part)
    if clear := _lacking((part, *parts[index:])):
        editing.draft.insert((*road, index + 1), Part(straight=clear, snow=snow))
    return (*road, index)


def _lacking(parts: tuple[Part, ...]) -> int:
    """Count the spaces that the first part needs, to land on."""
    return RUN_OUT - short_landings(parts).get(0, RUN_OUT)


def become(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Make it another kind, in the same country. A corner that turns round keeps its notes."""
    _, parts, index = part_at(editing, edit.keys)
    old, new = legible(parts[index]), NEW[_one_of(edit.value, NEW)]
    if old.corner and new.corner:
        new = replace(old, corner=new.corner)
    else:
        new = replace(new, damage=old.damage, snow=old.snow, narrow=old.narrow)
        new = replace(new, checkpoint=old.checkpoint, name=old.name)
    editing.draft.put(edit.keys, new)
    return edit.keys


def mend(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Write the part as it is drawn, and give a bump its landing."""
    road, parts, index = part_at(editing, edit.keys)
    editing.draft.put(edit.keys, part := legible(parts[index]))
    if lacking := _lacking((part, *parts[index + 1 :])):
        if parts[index + 1 :] and (landing := parts[index + 1].straight):
            editing.draft.put((*road, index + 1, "straight"), landing + lacking)
        else:
            editing.draft.insert((*road, index + 1), Part(straight=lacking, snow=part.snow))
    return edit.keys


def call(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Set the picked part's note or its length, as a co-driver calls it."""
    road = (*holder_of(editing.layout, editing.picked), "road")
    if (index := editing.index(*road)) is None:
        return editing.picked
    part = legible(part_at(editing, (*road, index))[1][index])
    key = "inside" if part.corner else "bump" if part.bump else "straight"
    number = convert(edit.value, int)
    if not part.straight and number not in range(1, 6):
        raise BadInput("a note is a gear", "Give 1 to 5")
    editing.draft.put((*road, index, key), number)
    tidy(editing.draft, (*road, index, key))
    return editing.picked


def resize(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Lengthen it by so many spaces, so that quick presses all count."""
    _, parts, index = part_at(editing, edit.keys)
    length = (parts[index].straight or 1) + convert(edit.value, int)
    editing.draft.put((*edit.keys, "straight"), min(max(length, 1), SPACES))
    return edit.keys


def pull(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Move a straight's end by as many spaces as it was dragged along the ruler."""
    sketch = sketch_of(editing.layout, edit.keys)
    span = next((span for span in sketch.spans if span.keys == edit.keys), None)
    if not span or not span.part.straight or len(edit.points) != 2:
        raise BadInput(*GONE)
    dragged = edit.points[1] - edit.points[0]
    return resize(editing, replace(edit, value=round((dragged / end_of(sketch, span)[1]).real)))


def split(editing: EditorState[Rally], edit: Edit) -> Keys:
    _, parts, index = part_at(editing, edit.keys)
    if (length := parts[index].straight or 0) < 2:
        raise BadInput("only a straight of two spaces or more can be split", "Lengthen it first")
    _split(editing, edit.keys, parts[index], length // 2)
    return edit.keys


def _split(editing: EditorState[Rally], keys: Keys, part: Part, first: int) -> None:
    """A checkpoint is at the last space, so it goes with the second half."""
    rest = replace(part, straight=(part.straight or 0) - first, name=None)
    editing.insert((*keys[:-1], int(keys[-1]) + 1), rest)
    editing.draft.put((*keys, "straight"), first)
    editing.draft.remove((*keys, "checkpoint"))


def drop(editing: EditorState[Rally], edit: Edit) -> Keys:
    """A corner or a bump goes to the space that it is dropped on, and the road keeps its length."""
    road, parts, index = part_at(editing, edit.keys)
    span, place = sketch_of(editing.layout, edit.keys).nearest(edit.at)
    if (onto := int(span.keys[-1])) == index:
        return edit.keys
    draft, order, later = editing.draft, list(parts), onto > index
    # So many spaces of the part that it lands on will come before it.
    ahead = place - span.places[0] + later
    if 0 < ahead < len(span.places):
        _split(editing, span.keys, span.part, ahead)
        rest = replace(span.part, straight=len(span.places) - ahead, name=None)
        order[onto : onto + 1] = replace(span.part, straight=ahead, checkpoint=False), rest
        index += not later
    to = onto if later else onto + bool(ahead)
    draft.move((*road, index), to)
    order.insert(to, order.pop(index))
    seam = index if later else index + 1
    if 0 < seam < len(order) and _joined(draft, (*road, seam), order[seam - 1], order[seam]):
        to -= later
    return (*road, to)


def _joined(draft: Draft, keys: Keys, before: Part, part: Part) -> bool:
    """Make one of two straights that meet, if they are alike."""
    if not (before.straight and part.straight) or part.name:
        return False
    if before != replace(part, straight=before.straight, checkpoint=False, name=before.name):
        return False
    whole = replace(before, straight=before.straight + part.straight, checkpoint=part.checkpoint)
    draft.put((*keys[:-1], int(keys[-1]) - 1), whole)
    draft.remove(keys)
    return True


def spread(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Give a stretch of road the snow, the width or the damage of its first part."""
    road, parts, first = part_at(editing, edit.keys)
    if (last := last_of(parts, first, edit.value)) - first > MOST_SPREAD:
        raise BadInput(f"that is over {MOST_SPREAD} parts", "Do a shorter stretch at a time")
    key = _one_of(edit.value.get("key"), ("snow", "narrow", "damage"))
    for index in range(first + 1, last + 1):
        editing.draft.put((*road, index, key), msgspec.to_builtins(parts[first]).get(key))
    return edit.keys


def tidy(draft: Draft, keys: Keys) -> None:
    """Change what depends on the value of a part that has just been set."""
    if keys[-2:-1] == ("damage",) and draft.get(keys[:-1]) == [0, 0]:
        draft.remove(keys[:-1])
    if keys[-1:] not in (("inside",), ("slide",)):
        return
    slide, note = (*keys[:-1], "slide"), draft.get(keys)
    if keys[-1] == "inside" and note in range(1, 6) and draft.get(slide) in range(int(note) + 1):
        draft.put(slide, note + 1 if note < 5 else None)
    if draft.get(slide) is None:
        draft.remove((*keys[:-1], "slide_spaces"))


VERBS = verbs(add, become, mend, call, resize, pull, split, drop, spread)
