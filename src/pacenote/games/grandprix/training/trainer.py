"""Where Rally Grand Prix's puzzles are looked for. Each is a duel, so that its answer is exact."""

from collections.abc import Sequence
from random import Random

from pacenote.core.language import tr, tr_n
from pacenote.core.match import Match
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.position import read_position
from pacenote.games.grandprix.solver import coach
from pacenote.games.grandprix.state import State, View
from pacenote.games.grandprix.training.habits import THEMES, habit, issue
from pacenote.games.grandprix.training.lesson import LESSON
from pacenote.games.grandprix.training.natural import natural
from pacenote.kit.positions import write_code
from pacenote.kit.training import Habit, Moment, Training

_DRAWS = 16
"""So many places are sifted for each candidate, as it is far quicker than grading them."""
_REACH = 6
_WIDEST_GAP = 7
_MOST_WORN = 6
"""A car has lost no more Control than this by the flag, and less before."""
_HOPELESS = 0.15
"""A race that is nearly lost either way makes a dull puzzle."""
_HIGH_KEPT = {"stops": 0.06, "passing": 0.3}
"""In these themes High Speed is so often right that it would be a stock answer."""
_MARKERS = {"checks": "check", "wear": "wear", "stops": "stop"}


class GrandPrixTraining(Training[GrandPrix]):
    themes = THEMES
    courses = ("county-fair", "mudlark-meadow", "boneshaker", "devils-bowl", "harvest-mile")
    lesson = LESSON
    clear = 0.025

    def task(self, match: Match[GrandPrix]) -> str:
        race, asked = match.state, tr("Which speed wins more races?")
        if len(race.order) != 2 or race.driver is None:
            return asked
        rival = next(seat for seat in race.order if seat != race.driver)
        turn = tr("It has had its turn this round.")
        if rival in race.to_move:
            turn = tr("It has yet to move this round.")
        return f"{_gap(race, rival, match.names[rival])} {turn} {asked}"

    def natural(self, match: Match[GrandPrix], view: View) -> Sequence[Speed]:
        return [natural(match.rules, view.race)]

    def habit(
        self, match: Match[GrandPrix], view: View, played: Speed, best: Speed
    ) -> Habit | None:
        return habit(match.rules, view.race, played)

    def candidate(self, match: Match[GrandPrix], theme: str, chance: Random) -> Moment | None:
        track = match.rules.setup.track
        duel, spaces = GrandPrix(track, Options(), 2), _spaces_for(track, theme)
        guide = coach(duel)
        for _ in range(_DRAWS if spaces else 0):
            if code := _draw(track, chance.choice(spaces), theme, chance):
                race = read_position(track, code)
                best = guide.best(View(0, race))
                if best == "high" and chance.random() > _HIGH_KEPT.get(theme, 1):
                    continue
                themed = (
                    natural(duel, race) != best
                    and (found := issue(duel, race))
                    and found[0] == theme
                )
                if themed and guide.value(race, 0).amount >= _HOPELESS:
                    return Moment(code)
        return None


def _gap(race: State, rival: int, name: str) -> str:
    gap = abs(race.spaces[race.order[0]] - race.spaces[race.order[1]])
    said, ahead = {"name": name, "control": race.control[rival]}, race.order[0] == rival
    if gap and ahead:
        return tr_n(
            "{name}’s car is {n} space ahead with Control {control}.",
            "{name}’s car is {n} spaces ahead with Control {control}.",
            gap,
            **said,
        )
    if gap:
        return tr_n(
            "{name}’s car is {n} space behind with Control {control}.",
            "{name}’s car is {n} spaces behind with Control {control}.",
            gap,
            **said,
        )
    if ahead:
        return tr("{name}’s car is in your space, ahead with Control {control}.", **said)
    return tr("{name}’s car is in your space, behind with Control {control}.", **said)


def _spaces_for(track: Track, theme: str) -> Sequence[int]:
    if theme == "passing":
        return range(track.length)
    aims = [track.length + 1]
    if kind := _MARKERS.get(theme):
        aims = [h.space for h in track.hazards if any(h.effect(s).kind == kind for s in SPEEDS)]
    return [space for aim in aims for space in range(max(aim - _REACH - 1, 0), aim)]


def _draw(track: Track, space: int, theme: str, chance: Random) -> str | None:
    """Return a duel that a race might well come to."""
    gaps = range(1, _REACH) if theme == "passing" else range(-_WIDEST_GAP, _WIDEST_GAP + 1)
    if not 1 <= (there := space + chance.choice(gaps)) <= track.length:
        return None
    fields: dict[str, object] = {}
    for car, place in enumerate((space, there), 1):
        worn = chance.randint(0, bool(place) + (_MOST_WORN - 1) * place // track.length)
        fields |= {f"space{car}": place, f"control{car}": track.control - worn}
    low, high = sorted(chance.sample(range(1, 7), 2))
    return write_code(fields | {"turn": 1, "dice": f"{high}-{low}"})
