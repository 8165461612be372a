"""What a rules pack's types cannot say: that a race under it can always go on, and be written."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager

import msgspec

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.language import (
    tr,
    tr_later,
    translated,
)
from pacenote.core.schema import fold
from pacenote.games.cirque import gallery
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.pack import CATEGORIES, SIZES, Action, Conveyance, Pack, Question, Sheet

_MOVES = ("mend", "pass", "resign", "straight")
_FIRST_WORDS = ("enter", "build", "left", "right", "brake", "ram", "attack", "answer", "manhandle")
_MARKS = ",;:"
_LOWEST_TOTAL = 2
_WIND = "wind = { downwind = 4, across = 3, upwind = 2 }"
_NOT_AFTER_A_CRASH: dict[Effect, str] = {
    **dict.fromkeys(
        ("crash", "bad things"), tr_later("{effect} can bring another crash, and so go on for ever")
    ),
    **dict.fromkeys(
        ("easy check", "hard check", "dodge", "displaced"),
        tr_later("{effect} does nothing to one on its side"),
    ),
}


def checked(pack: Pack) -> Pack:
    """Return the pack with its gallery's weapons spelled one way, or raise its first fault."""
    for category in CATEGORIES:
        with at(category, category):
            _check_sheet(pack.sheet(category))
    _check_one_spelling(pack)
    for size in SIZES:
        if pack.build(size).width > pack.build(size).length:
            raise BadInput(
                tr("it is wider than it is long"), tr("Swap the two"), size, (size, "width")
            )
    _check_crash_chart(pack.charts.crash)
    for place, name in _named("weapons", "weapon", (each.name for each in pack.weapons), fold):
        with place:
            _check_marks(name)
    for index, question in enumerate(pack.questions):
        with at(f"question {index + 1}", "questions", index):
            _check_question(question)
    return msgspec.structs.replace(pack, gallery=tuple(_gallery(pack)))


def _named(
    key: str, each: str, names: Iterable[str], compared: Callable[[str], str]
) -> Iterator[tuple[AbstractContextManager[None], str]]:
    """Yield each name with its place, unless it is the twin of an earlier one."""
    seen: dict[str, int] = {}
    for index, name in enumerate(names):
        place = at(f"{each} {index + 1}", key, index)
        if (twin := seen.setdefault(compared(name), index)) != index:
            with place:
                problem = tr(
                    "{name} is too like the name of {place}",
                    name=quoted(name),
                    place=f"{each} {twin + 1}",
                )
                raise BadInput(problem, tr("Rename one of them"))
        yield place, name


def _check_one_spelling(pack: Pack) -> None:
    """A move is read before it is known whose sheet it is for."""
    spellings: dict[str, str] = {}
    for category in CATEGORIES:
        for index, action in enumerate(pack.sheet(category).actions):
            if (other := spellings.setdefault(action.name.casefold(), action.name)) != action.name:
                problem = tr(
                    "one sheet has {name} and another {other}",
                    name=quoted(action.name),
                    other=quoted(other),
                )
                with at(f"{category}, action {index + 1}", category, "actions", index):
                    raise BadInput(problem, tr("Give both the same capitals, or rename one"))


def _check_marks(name: str) -> None:
    if mark := next((mark for mark in _MARKS if mark in name), None):
        problem = tr(
            "the name {name} holds {mark}, which divides a written move",
            name=quoted(name),
            mark=quoted(mark),
        )
        raise BadInput(problem, tr("Leave that mark out"))


def _check_sheet(sheet: Sheet) -> None:
    names = _named("actions", "action", (each.name for each in sheet.actions), gallery.short_name)
    for (place, _), action in zip(names, sheet.actions, strict=True):
        with place:
            _check_action_name(action.name)
            _check_action(sheet, action)
    with at("action 1", "actions", 0):
        _check_always_allowed(sheet.actions[0])
    _check_basic(sheet)
    _check_reserve(sheet)
    if sheet.flies and not any(action.lands for action in sheet.actions):
        raise _fault(
            "actions", tr("it flies, and no action lands"), tr("Give one of them lands = true")
        )
    tires = sheet.tires_every or any(action.fatigue for action in sheet.actions)
    if tires and not sheet.fatigue_per_die:
        cure = tr("Say how many points cost a die, or give it no fatigue and tires_every = 0")
        raise _fault("fatigue_per_die", tr("it gathers fatigue that costs nothing"), cure)
    _check_bad_things(sheet)


def _fault(key: str, problem: str, cure: str) -> BadInput:
    return BadInput(problem, cure, key, (key,))


def _check_action_name(name: str) -> None:
    _check_marks(name)
    words = re.findall(r"[^\W_]+", fold(name))
    if not any(map(str.isalpha, "".join(words))):
        raise BadInput(
            tr("the name {name} has no letter", name=quoted(name)), tr("Name it in words")
        )
    if " ".join(words) in _MOVES or words[0] in _FIRST_WORDS:
        problem = tr(
            "{name} would be read as the move {move}", name=quoted(name), move=quoted(words[0])
        )
        raise BadInput(problem, tr("Start its name with another word"))


def _check_action(sheet: Sheet, action: Action) -> None:
    if action.by_wind and sheet.wind is None:
        cure = tr("Give the sheet {dice}, or drop by_wind", dice=_WIND)
        raise BadInput(tr("it rolls by the wind, and the sheet has no wind dice"), cure)
    if action.reserve != "keep" and not sheet.reserve:
        cure = tr("Give the sheet one, as in reserve = 3, or drop the action's")
        raise BadInput(tr("it uses a reserve, and the sheet has none"), cure)
    if action.lands and not sheet.flies:
        raise BadInput(
            tr("it lands, and the sheet does not fly"), tr("Write flies = true, or drop lands")
        )
    if action.lands and (action.dice or action.by_wind):
        raise BadInput(tr("it both lands and moves, and any move takes off"), tr("Give it no dice"))


def _check_always_allowed(action: Action) -> None:
    needs = {
        tr_later("{name} costs energy, and the first action must always be allowed"): action.energy
        < 0,
        tr_later(
            "{name} needs the reserve, and the first action must always be allowed"
        ): action.reserve in ("spend", "empty"),
        tr_later(
            "{name} needs movement last turn, and the first action must always be allowed"
        ): action.coasting,
    }
    if need := next(filter(needs.get, needs), None):
        problem = translated(need).format(name=quoted(action.name))
        raise BadInput(problem, tr("List a free action first, so that nobody is stranded"))


def _check_basic(sheet: Sheet) -> None:
    basics = sum(action.basic for action in sheet.actions)
    if basics != 1:
        problem = tr("none of them is the basic go action")
        if basics:
            problem = tr("{n} of them are the basic go action", n=basics)
        raise _fault("actions", problem, tr("Give exactly one of them basic = true"))
    wind = msgspec.structs.astuple(sheet.wind) if sheet.wind and sheet.basic.by_wind else ()
    if not sheet.basic.dice and not any(wind):
        index = sheet.actions.index(sheet.basic)
        with at(f"action {index + 1}", "actions", index):
            raise BadInput(tr("the basic go action goes nowhere"), tr("Give it at least one die"))


def _check_reserve(sheet: Sheet) -> None:
    if not sheet.reserve:
        return
    uses = {action.reserve for action in sheet.actions}
    if not uses & {"spend", "empty"}:
        cure = tr('Give one of them reserve = "spend", or give the sheet reserve = 0')
        raise _fault("actions", tr("none of them spends the sheet's reserve"), cure)
    if "refill" not in uses:
        cure = tr('Give one of them reserve = "refill"')
        raise _fault("actions", tr("the reserve is spent and never refilled"), cure)
    if not sheet.reserve_name:
        cure = tr('Name its box on the sheet, as in reserve_name = "Spring"')
        raise _fault("reserve_name", tr("the reserve has no name"), cure)


def _check_bad_things(sheet: Sheet) -> None:
    before = 0
    for index, row in enumerate(sheet.bad_things):
        with at(f"bad_things, entry {index + 1}", "bad_things", index):
            if not index and row.least != _LOWEST_TOTAL:
                problem = tr("no row is read for a total under {n}", n=row.least)
                raise BadInput(problem, tr("Start from least = {n}", n=_LOWEST_TOTAL))
            if row.least <= before:
                problem = tr("least = {n} follows least = {before}", n=row.least, before=before)
                raise BadInput(
                    problem, tr("List the rows from the lowest total up, each total once")
                )
            if row.effect == "bad things":
                problem = tr("a Bad Thing that brings Bad Things could go on for ever")
                raise BadInput(problem, tr("Choose another effect"))
        before = row.least


def _check_crash_chart(chart: Iterable[Effect]) -> None:
    for index, effect in enumerate(chart):
        if why := _NOT_AFTER_A_CRASH.get(effect):
            raise BadInput(
                translated(why).format(effect=quoted(effect)),
                tr('Choose another effect, such as "light wound" or "lose energy"'),
                f"charts, crash, entry {index + 1}",
                ("charts", "crash", index),
            )


def _check_question(question: Question) -> None:
    if not question.ask:
        raise BadInput(tr("it asks nothing"), tr("Write the question"))
    wrong = [fold(answer) for answer in question.wrong]
    if fold(question.answer) in wrong:
        problem = tr("the answer {answer} is among the wrong ones", answer=quoted(question.answer))
        raise BadInput(problem, tr("Take it out of wrong"))
    if len(set(wrong)) < len(wrong):
        raise BadInput(tr("a wrong answer is given twice"), tr("Keep one of them"))


def _gallery(pack: Pack) -> Iterator[Conveyance]:
    names = (each.name for each in pack.gallery)
    places = _named("gallery", "conveyance", names, gallery.short_name)
    for (place, name), conveyance in zip(places, pack.gallery, strict=True):
        with place:
            _check_marks(name)
            if not gallery.short_name(name):
                raise BadInput(
                    tr("the name {name} has no letter", name=quoted(name)), tr("Name it in words")
                )
            if gallery.short_name(name) in gallery.KINDS:
                problem = tr("{name} would be read as a category", name=quoted(name))
                raise BadInput(problem, tr("Give it a name of its own"))
            tidy = gallery.checked(pack, conveyance)
        yield tidy
