"""A driver's choices in words, each with its risk, and a line of guidance."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from pacenote.core.chance import percent
from pacenote.core.wording import count
from pacenote.games.rallyman import state
from pacenote.games.rallyman.hand import SIZE
from pacenote.games.rallyman.moves import Attack, Move, Play, Spare, Stay, Stop
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.preview import Line
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.driving import securing_price
from pacenote.games.rallyman.state import Driving, View

_ATTACKS_SHOWN = 3
_MEANINGS = {
    "tyres asphalt": "two gas dice, but on snow two hazards lose control",
    "tyres snow": "one gas die, and three hazards lose control anywhere",
    "spare": "mend a flat with the spare",
    "keep spare": "keep the spare, and the flat",
    "sisu": "cancel this turn's hazards, once in the rally",
    "keep sisu": "keep the card, and lose control",
    "give up gas hazard": "give up a gas die that shows a hazard",
    "give up gas": "give up a gas die that shows none",
}
_TROUBLES = {
    "corner": "too fast, to {}",
    "crash": "far too fast, to {}: the car retires",
    "bump": "far too long a jump, to {}",
    "jump": "a long jump to {}",
    None: "{}",
}
_GUIDANCE = {
    state.ChoosingTyres: (
        "Choose tyres: they stay on until the next assistance. Type help at any time."
    ),
    state.Mending: "There is no assistance here, but the spare can mend one flat, for no time.",
    state.OfferingSisu: "That hazard loses control, unless you spend your one Sisu card.",
    state.GivingUpGas: "The flat costs a gas die: choose which one goes.",
    state.Attacking: (
        "Play all the dice in hand, in any clean order. Hazards count as they are played."
    ),
}


def choice_table(rules: Rallyman, view: View, every: bool) -> Table:
    """Unless `every`, securing is summed up and only the longest attacks are shown."""
    moves = rules.choices(view)
    attacks = [move for move in moves if isinstance(move, Attack)]
    attacks.sort(key=lambda attack: (SIZE[attack.hand], attack.hand % 32), reverse=True)
    secured = [move for move in moves if isinstance(move, Play) and move.secured and not every]
    shown = [move for move in moves if move not in attacks and move not in secured]
    shown += attacks if every else attacks[:_ATTACKS_SHOWN]

    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Type", style="bold")
    table.add_column("Risk", justify="right")
    table.add_column("For")
    for move in shown:
        line = rules.preview(view, [move])
        risk = Text(percent(line.risk), "red" if line.risk > 1 / 3 else "yellow")
        gist = Text(_gist(rules, view, move, line))
        table.add_row(write_move(move), risk if line.risk else "", gist)
    if secured:
        assert isinstance(view.phase, Driving)
        price = securing_price(view.phase.turn)
        table.add_row("... secured", "", f"any of those dice unrolled, for {price} s of markers")
    if more := len(moves) - len(shown) - len(secured):
        table.add_row("choices", "", count(more, "more attack"))
    return table


def _gist(rules: Rallyman, view: View, move: Move, line: Line) -> str:
    match move:
        case Play():
            return _end(rules, view, line)
        case Attack(hand):
            return f"roll them together, and gain {SIZE[hand]} s"
        case Stop() | Stay():
            return f"end the turn here: {line.seconds} s"
        case Spare() if isinstance(view.phase, Driving):
            return f"{_MEANINGS['spare']}: {rules.setup.options.spare_seconds} s"
    return _MEANINGS[write_move(move)]


def _end(rules: Rallyman, view: View, line: Line) -> str:
    last = line.landings[-1]
    text = _TROUBLES[last.trouble].format(where(rules.setup.roads[view.stage], last.space))
    return text if last.too_fast else f"{text}, in gear {line.end.car.gear}"


def describe(rules: Rallyman, view: View, plan: Sequence[Move]) -> str:
    """Return where a plan ends, its card and the chance of losing control."""
    line = rules.preview(view, plan)
    if line.landings:
        facts = [_end(rules, view, line), f"{line.seconds} s for the turn"]
    else:
        facts = [_gist(rules, view, plan[0], line)]
    exact = f" ({line.risk})" if 0 < line.risk < 1 else ""
    facts.append(f"{percent(line.risk)}{exact} to lose control" if line.risk else "no risk")
    if line.risk_with_sisu < line.risk:
        facts[-1] += f", or {percent(line.risk_with_sisu)} with Sisu"
    if line.last_flat:
        facts.append(f"{percent(line.last_flat)} to retire with a third flat")
    return "; ".join(facts)


def guidance(rules: Rallyman, view: View) -> str:
    phase = view.phase
    moves = rules.choices(view)
    if len(moves) == 1:
        return f"Press Enter for the only move: {write_move(moves[0])}."
    if not isinstance(phase, Driving):
        return _GUIDANCE[type(phase)]
    if Stay() in moves:
        return "Traffic is in the way: you may stay, and take your gear's card."
    if phase.turn.played:
        return "Play on, or stop. The higher the gear that you stop in, the less the turn costs."
    if not view.car.gear:
        return "Each die moves one space. Start with 1, as in 1 2 3; ? 1 2 3 shows the risk."
    return "Enter a corner at its note or below. Type a line of dice; ? before it previews."
