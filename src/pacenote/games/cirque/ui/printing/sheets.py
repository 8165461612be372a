"""What goes on a paper sheet, blank or filled in."""

from typing import NamedTuple

from markupsafe import Markup

from pacenote.core.wording import count
from pacenote.games.cirque.cards import card_symbol
from pacenote.games.cirque.drawing import portrait
from pacenote.games.cirque.pack import CATEGORIES, SIZES, Action, Category, Conveyance, Pack, Sheet
from pacenote.games.cirque.state import Pilot
from pacenote.games.cirque.ui.guidance import action_notes, conditions


class PrintedSheet(NamedTuple):
    sheet: Sheet
    pilot: Pilot
    boxes: int
    """In the energy grid."""
    picture: Markup
    seat: int = 0
    name: str = ""
    weapon: str = ""

    @property
    def card(self) -> str:
        return self.pilot.card and card_symbol(self.pilot.card)

    @property
    def conditions(self) -> list[str]:
        return conditions(self.pilot)

    def notes(self, action: Action) -> str:
        return ", ".join(action_notes(self.sheet, action))

    @property
    def own_rules(self) -> list[str]:
        sheet, rules = self.sheet, []
        if sheet.reserve:
            name = sheet.reserve_name or "Reserve"
            rules.append(f"{name}: starts full. An action that draws on it needs a box unmarked.")
        if sheet.tires_every:
            rules.append(f"One fatigue point comes every {count(sheet.tires_every, 'turn')}.")
        if sheet.fatigue_per_die:
            rules.append(f"Each {sheet.fatigue_per_die} fatigue costs a movement die, down to one.")
        if sheet.flies:
            drift = f"1d6 − {sheet.drift_less}" if sheet.drift_less else "1d6"
            rules.append(
                "Any move takes off. Aloft it ignores terrain and traffic, and only thrown things"
                f" reach it or leave it. After each move it drifts {drift} inches downwind."
            )
        if wind := sheet.wind:
            rules.append(
                f"The wind's dice go by the heading before the move: {wind.downwind} within 60°"
                f" of downwind, {wind.upwind} within 60° of upwind, and otherwise {wind.across}."
            )
        return rules


def _most_energy(pack: Pack, category: Category) -> int:
    return max(pack.energy(category, size) for size in SIZES) + 6 * pack.sheet(category).energy_dice


def blanks(pack: Pack) -> list[PrintedSheet]:
    papers = []
    for category in CATEGORIES:
        nameless = Conveyance(name="", category=category, size="large", weapon="")
        picture = Markup(portrait(nameless, pack.large))
        boxes = _most_energy(pack, category)
        papers.append(
            PrintedSheet(pack.sheet(category), Pilot(conveyance=nameless), boxes, picture)
        )
    return papers


def filled(pack: Pack, pilot: Pilot, seat: int, name: str) -> PrintedSheet:
    conveyance = pilot.conveyance
    picture = Markup(portrait(conveyance, pack.build(conveyance.size), seat))
    boxes = pilot.ceiling or _most_energy(pack, conveyance.category)
    weapon = pack.weapon(conveyance.weapon)
    armed = f"{weapon.name}: {weapon.dice}d6, {weapon.reach}″"
    return PrintedSheet(pack.sheet(conveyance.category), pilot, boxes, picture, seat, name, armed)
