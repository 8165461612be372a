"""Le Grand Cirque, with each of its parts named."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pacenote.core.language import (
    tr_later,
)
from pacenote.core.match import Match
from pacenote.games.cirque.bots import BOTS
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit, summarize
from pacenote.games.cirque.course_check import checked
from pacenote.games.cirque.gallery import PILOTS, find
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.narration import narrate
from pacenote.games.cirque.options import EARLIER_DEFAULTS, Options, check_options, open_options
from pacenote.games.cirque.random_course import random_course
from pacenote.games.cirque.solver import coach
from pacenote.games.cirque.state import State
from pacenote.games.cirque.turns import TURNS
from pacenote.kit.game import Game
from pacenote.kit.playtest import Playtest
from pacenote.kit.referee import Referee

if TYPE_CHECKING:  # These parts are slow to import, so a function loads each when it is wanted.
    from typer import Typer

    from pacenote.kit.commentary import Commentary
    from pacenote.kit.encoding import Encoding
    from pacenote.kit.terminal.screen import Screen
    from pacenote.kit.training import Training
    from pacenote.kit.web.browser import Browser


class ConsoleReferee(Referee):
    """This is the referee of a race with real models, as the server and the terminal know them."""

    command = ()
    real_table = True

    def runs(self, state: State) -> bool:
        return state.real


def _draw(circuit: Circuit) -> str:
    from pacenote.games.cirque.drawing import course_svg  # Shapely is slow to import.

    return course_svg(circuit)


def _playtest(rules: Cirque) -> Playtest:
    from pacenote.games.cirque.playtest import CirquePlaytest  # It draws, too.

    return CirquePlaytest(rules)


def _commentary(match: Match[Cirque]) -> "Commentary[Cirque]":
    from pacenote.games.cirque.commentary import CirqueCommentary

    return CirqueCommentary(match)


def _training() -> "Training[Cirque]":
    from pacenote.games.cirque.training.trainer import CirqueTraining

    return CirqueTraining()


def _encoding() -> "type[Encoding[Any, Any]]":
    from pacenote.games.cirque.encoding import CirqueEncoding

    return CirqueEncoding


def _screen(rules: Cirque, names: Sequence[str]) -> "Screen[Cirque]":
    from pacenote.games.cirque.ui.terminal import CirqueScreen

    return CirqueScreen(rules, names)


def _browser() -> "Browser[Circuit, Cirque]":
    from pacenote.games.cirque.ui.browser import BROWSER

    return BROWSER


def _commands() -> "Typer":
    from pacenote.games.cirque.ui.commands import commands

    return commands


GAME = Game(
    name="cirque",
    title="Le Grand Cirque",
    designer="Walter O'Hara",
    blurb=tr_later(
        "Steam, springs and sorcery, loose on an open table. No spaces, and few manners."
    ),
    seats=range(2, 31),
    rules_version=2,
    earlier_defaults=EARLIER_DEFAULTS,
    course_type=Circuit,
    options_type=Options,
    check_course=checked,
    check_options=check_options,
    open_options=open_options,
    rules=Cirque,
    bots=BOTS,
    narrate=narrate,
    summarize=summarize,
    draw=_draw,
    random_course=random_course,
    courses=("emerald-hell", "dry-gulch", "pharaohs-mile"),
    default_course="emerald-hell",
    takes_entries=True,
    referee=ConsoleReferee(),
    coach=coach,
    playtest=_playtest,
    bots_need_coach=True,
    first_move=lambda options, text: Enter(find(options.pack, text)),
    driver=tr_later("pilot"),
    bot_names=PILOTS,
    training=_training,
    turns=TURNS,
    commentary=_commentary,
    encoding=_encoding,
    screen=_screen,
    browser=_browser,
    commands=_commands,
    order=4,
)
