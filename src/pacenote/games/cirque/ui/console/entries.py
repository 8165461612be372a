"""The entry list: who races, and in what."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from pacenote.core.errors import BadInput, quoted
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.names import clean_name
from pacenote.core.protocol import Decision, Entry, Input, Ruling
from pacenote.core.schema import convert
from pacenote.core.wording import count
from pacenote.games.cirque import gallery
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import Conveyance, Pack
from pacenote.games.cirque.rulings import JoinLightning, RealTable
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.console.pasting import ParsedLine, pasted

HOME_BUILT = "(home-built)"
MOST_PILOTS = GAME.seats[-1]

_BUILT = ("category", "size", "weapon", "one_wheel", "faction")

Fields = Mapping[str, str]


def _asked_for(pack: Pack, fields: Fields) -> Conveyance | None:
    chosen = fields.get("conveyance", "")
    if chosen != HOME_BUILT:
        return gallery.find(pack, chosen) if chosen.strip() else None
    built = {key: fields[key] for key in _BUILT if key in fields}
    name = fields.get("called", "").strip() or "The Home-Built Special"
    return gallery.checked(pack, convert(built | {"name": name}, Conveyance))


def _least_taken(pack: Pack, taken: Sequence[Conveyance]) -> Conveyance:
    """Return the one that keeps the field as varied as the gallery allows."""
    models = Counter(taken)
    categories = Counter(each.category for each in taken)
    sizes = Counter(each.size for each in taken)
    return min(pack.gallery, key=lambda c: (models[c], categories[c.category], sizes[c.size]))


def chosen_conveyance(pack: Pack, fields: Fields, taken: Sequence[Conveyance]) -> Conveyance:
    return _asked_for(pack, fields) or _least_taken(pack, taken)


def arrival(match: Match, name: str) -> list[Input]:
    """Let a latecomer in. A Lightning turn has no deck to join, so there it takes a ruling too."""
    joins = [Ruling(JoinLightning(len(match.seats)))] if match.state.lightning else []
    return [Entry(name), *joins]


def _typed_rows(pack: Pack, fields: Fields) -> Iterator[ParsedLine]:
    for number in range(1, MOST_PILOTS + 1):
        ending = f"-{number}"
        row = {key.removesuffix(ending): fields[key] for key in fields if key.endswith(ending)}
        if row.get("name", "").strip() or row.get("conveyance"):
            reading = ParsedLine(number, "", row.get("name", ""))
            try:
                reading.conveyance = _asked_for(pack, row)
            except BadInput as fault:
                reading.fault = fault
            yield reading


class EntryList:
    """This reads the form's rows and then its pasted lines, for both the preview and the deal."""

    def __init__(self, pack: Pack, fields: Fields) -> None:
        self.text = fields.get("list", "")
        self.pasted = pasted(pack, self.text)
        self.entrants = [*_typed_rows(pack, fields), *(r for r in self.pasted if not r.passed_over)]
        names: set[str] = set()
        for entrant in self.entrants:
            try:
                entrant.name = clean_name(entrant.name)
                if entrant.name.casefold() in names:
                    problem = f"two pilots are named {quoted(entrant.name)}"
                    raise BadInput(problem, "Rename one of them")
                names.add(entrant.name.casefold())
            except BadInput as fault:
                entrant.fault = entrant.fault or fault
        self._pack = pack

    def check(self) -> None:
        for entrant in self.entrants:
            if entrant.fault:
                raise entrant.fault.inside(entrant.place)
        if len(self.entrants) not in GAME.seats:
            cure = f"Enter {GAME.seats[0]} to {MOST_PILOTS}"
            raise BadInput(f"the entry list has {count(len(self.entrants), 'pilot')}", cure)

    def conveyances(self) -> Iterator[Conveyance]:
        taken = [entrant.conveyance for entrant in self.entrants if entrant.conveyance]
        for entrant in self.entrants:
            if entrant.conveyance is None:
                taken.append(_least_taken(self._pack, taken))
            yield entrant.conveyance or taken[-1]


def open_race(course: Course, options: Options, fields: Fields, typed_dice: bool) -> Match:
    entries = EntryList(options.pack, fields)
    entries.check()
    seats = [Seat(entrant.name) for entrant in entries.entrants]
    match = Match(course, options, seats, Dice.seeded(None), str(date.today()))
    match.play(Ruling(RealTable()))
    for seat, conveyance in enumerate(entries.conveyances()):
        match.play(Decision(seat, Enter(conveyance)))
    list(match.run(typed_dice))
    return match
