"""This says what the best speed gains in a duel, beyond the turn that the panel shows."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from pacenote.core.chance import percent
from pacenote.core.coaching import Coach
from pacenote.core.language import tr, translated
from pacenote.core.protocol import Decision, Outcome
from pacenote.core.wording import listed, sentence
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import SPEED_NAMES
from pacenote.games.grandprix.odds import odds
from pacenote.games.grandprix.preview import Pass
from pacenote.games.grandprix.rules.checks import chance_to_pass, passes
from pacenote.games.grandprix.rules.order import first_of
from pacenote.games.grandprix.state import Checking, Rolling, State

_MOST_POINTS = 2
_TELLING = Fraction(1, 10)
"""A smaller difference in a chance is not worth a sentence."""


def points(coach: Coach, rules: GrandPrix, race: State, best: Speed) -> list[str]:
    """Return the first few sentences that are true of the best speed and favour it."""
    found = islice(_Duel(coach, rules, race, best).points(), _MOST_POINTS)
    return [f"{sentence(each)}." for each in found]


def _unscathed(rules: GrandPrix, race: State, speed: Speed) -> State:
    """Return where the turn ends if every check holds."""
    assert race.driver is not None
    race = rules.apply(race, Decision(race.driver, speed))[0]
    while isinstance(race.phase, Checking):
        check = race.phase.check
        die = "2" if passes((1, 2), race.control[check.seat] + check.modifier) else "1"
        race = rules.apply(race, Outcome(("1", die)))[0]
    return race


def _crosses(rules: GrandPrix, race: State, seat: int) -> Fraction:
    """Return a car's chance of winning in one turn from where it stands, if it tries to."""
    if race.spaces[seat] + 6 <= rules.setup.length:
        return Fraction(0)

    def wins(speed: Speed, die: int) -> Fraction:
        endings = odds(rules.setup, race, seat, speed, die)
        return sum((chance for ending, chance in endings if ending.how == "won"), Fraction(0))

    high, low = ({die: wins(speed, die) for die in range(1, 7)} for speed in SPEEDS)
    rolls = product(range(1, 7), repeat=2)
    each = (low[a] if a == b else max(high[max(a, b)], low[min(a, b)]) for a, b in rolls)
    return sum(each, Fraction(0)) / 36


class _Duel:
    """In each pair here, the best speed's comes first."""

    def __init__(self, coach: Coach, rules: GrandPrix, race: State, best: Speed) -> None:
        assert race.driver is not None
        self._coach, self._rules, self._race, self._seat = coach, rules, race, race.driver
        self._rival = next(seat for seat in race.order if seat != race.driver)
        speeds = best, SPEEDS[best == SPEEDS[0]]
        self._outlooks = sorted(rules.outlooks(race), key=lambda each: each.speed != best)
        self._ends = [_unscathed(rules, race, speed) for speed in speeds]
        self._other = translated(SPEED_NAMES[speeds[1]])

    def points(self) -> Iterator[str]:
        ours, theirs = self._ends
        if any(self._seat not in end.order for end in self._ends):
            return
        if isinstance(ours.phase, Rolling):
            gains = self._gains() if isinstance(theirs.phase, Rolling) else self._no_hurry()
            unsure = bool(self._outlooks[0].crashes)
            for gain in gains:
                yield tr("if every check holds, {clause}", clause=gain) if unsure else gain
                unsure = False
        elif theirs.driver == self._rival and (
            threat := _crosses(self._rules, theirs, self._rival)
        ):
            yield tr(
                "otherwise the rival is next, and crosses the line {chance} of the time",
                chance=percent(threat),
            )
        yield from self._rivals_check()

    def _gains(self) -> Iterator[str]:
        ours, theirs = self._ends
        chance, less = (_crosses(self._rules, end, self._seat) for end in self._ends)
        yield from self._turn_order()
        if chance - less >= _TELLING:
            yield tr(
                "you can finish next turn {chance} of the time, not {less}",
                chance=percent(chance),
                less=percent(less),
            )
        markers = self._rules.setup.markers
        between = range(theirs.spaces[self._seat] + 1, ours.spaces[self._seat] + 1)
        left = [markers[space].label for space in between if space in markers]
        if ours.order[0] == self._seat != theirs.order[0]:
            left.append(tr("the rival"))
        if left:
            yield tr("it puts {things} behind you", things=listed(left))
        mine, worn = (end.control[self._seat] for end in self._ends)
        if mine > worn:
            yield tr(
                "it keeps Control {kept}, not {worn}, for the checks to come", kept=mine, worn=worn
            )
        yield from self._stakes()

    def _no_hurry(self) -> Iterator[str]:
        if not _crosses(self._rules, self._ends[0], self._rival):
            yield tr("there is no hurry, as the rival is out of reach of the line")
        said = {"chance": self._chance(self._ends[0]), "speed": self._other}
        yield tr("your chance is then {chance}, and {speed} stakes it all on this turn", **said)

    def _turn_order(self) -> Iterator[str]:
        ours, theirs = (first_of(end.order, end.control, end.order) for end in self._ends)
        if ours == self._seat != theirs:
            mine, rival = (self._ends[0].control[seat] for seat in (self._seat, self._rival))
            edge = tr("the lead on equal Control")
            if mine > rival:
                edge = tr("Control {yours} to {theirs}", yours=mine, theirs=rival)
            if self._ends[0].driver == self._seat:
                yield tr(
                    "with {edge} you open the next round, and so move twice running", edge=edge
                )
            else:
                yield tr("with {edge} you stand to open the next round", edge=edge)

    def _stakes(self) -> Iterator[str]:
        ours, theirs = self._outlooks
        mine, other = map(self._chance, self._ends)
        said = {"chance": mine, "other": other, "speed": self._other}
        if ours.crashes > theirs.crashes:
            yield tr("your chance is then {chance}, against {other} after {speed}", **said)
        elif theirs.crashes > ours.crashes:
            yield tr(
                "your chance is then {chance}, while {speed} makes it {other} if every check holds",
                **said,
            )

    def _rivals_check(self) -> Iterator[str]:
        ours, theirs = (any(isinstance(it, Pass) for it in each.way) for each in self._outlooks)
        fails = 1 - chance_to_pass(self._race.control[self._rival])
        if ours and not theirs and fails >= _TELLING:
            yield tr(
                "the rival takes a check too, and fails it {chance} of the time",
                chance=percent(fails),
            )

    def _chance(self, end: State) -> str:
        return self._coach.worded(self._coach.value(end, self._seat).amount)
