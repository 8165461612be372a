"""The entry list: who races, and in what."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.names import clean_name
from pacenote.core.protocol import Decision, Ruling
from pacenote.core.schema import convert
from pacenote.core.wording import count
from pacenote.games.cirque import gallery
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import Conveyance, Pack
from pacenote.games.cirque.registration import GAME
from pacenote.games.cirque.rulings import RealTable
from pacenote.games.cirque.ui.console.pasting import pasted

HOME_BUILT = "(home-built)"
MOST_PILOTS = GAME.seats[-1]

_BUILT = ("category", "size", "weapon", "one_wheel", "faction")

Fields = Mapping[str, str]
Entrant = tuple[str, Conveyance | None]


def _asked_for(pack: Pack, fields: Fields) -> Conveyance | None:
    chosen = fields.get("conveyance", "")
    if chosen != HOME_BUILT:
        return gallery.find(pack, chosen) if chosen.strip() else None
    built = {key: fields[key] for key in _BUILT if key in fields}
    name = fields.get("called", "").strip() or "The Home-Built Special"
    return gallery.checked(pack, convert(built | {"name": name}, Conveyance))


def _least_taken(pack: Pack, taken: Sequence[Conveyance]) -> Conveyance:
    """So that a field left to the program is as varied as the gallery allows."""
    models = Counter(taken)
    categories = Counter(each.category for each in taken)
    sizes = Counter(each.size for each in taken)
    return min(pack.gallery, key=lambda c: (models[c], categories[c.category], sizes[c.size]))


def chosen_conveyance(pack: Pack, fields: Fields, taken: Sequence[Conveyance]) -> Conveyance:
    return _asked_for(pack, fields) or _least_taken(pack, taken)


def _rows(fields: Fields) -> Iterator[tuple[str, Fields]]:
    for number in range(1, MOST_PILOTS + 1):
        ending = f"-{number}"
        row = {key.removesuffix(ending): fields[key] for key in fields if key.endswith(ending)}
        if row.get("name", "").strip() or row.get("conveyance"):
            yield f"pilot {number}", row


def _entrants(pack: Pack, fields: Fields) -> list[Entrant]:
    rows = list(_rows(fields))
    for place, name, conveyance in pasted(pack, fields.get("list", "")):
        rows.append((place, {"name": name, "conveyance": conveyance}))
    if not GAME.seats[0] <= len(rows) <= MOST_PILOTS:
        cure = f"Enter {GAME.seats[0]} to {MOST_PILOTS}"
        raise BadInput(f"the entry list has {count(len(rows), 'pilot')}", cure)
    entrants: dict[str, Entrant] = {}
    for place, row in rows:
        with at(place):
            name = clean_name(row.get("name", ""))
            if name.casefold() in entrants:
                raise BadInput(f"two pilots are named {quoted(name)}", "Rename one of them")
            entrants[name.casefold()] = name, _asked_for(pack, row)
    return list(entrants.values())


def open_race(course: Course, options: Options, fields: Fields, typed_dice: bool) -> Match:
    entrants = _entrants(options.pack, fields)
    seats = [Seat(name) for name, _ in entrants]
    match = Match(course, options, seats, Dice.seeded(None), str(date.today()))
    match.play(Ruling(RealTable()))
    taken = [conveyance for _, conveyance in entrants if conveyance]
    for seat, (_, conveyance) in enumerate(entrants):
        if conveyance is None:
            taken.append(conveyance := _least_taken(options.pack, taken))
        match.play(Decision(seat, Enter(conveyance)))
    list(match.run(typed_dice))
    return match
