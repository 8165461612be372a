"""A game, with each of its parts named."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from pacenote.core.coaching import BestBot, Coach
from pacenote.core.game import BaseGame, C, P, R, read_course
from pacenote.core.language import tr, tr_n
from pacenote.core.match import Match
from pacenote.core.protocol import Bot, RandomBot
from pacenote.files.plugins import installed_game
from pacenote.files.text import toml_file
from pacenote.kit.commentary import Commentary
from pacenote.kit.encoding import Encoding, PlainEncoding
from pacenote.kit.playtest import Playtest
from pacenote.kit.positions import Positions
from pacenote.kit.referee import Referee
from pacenote.kit.rules import SimpleRules
from pacenote.kit.slips import Slip, try_out
from pacenote.kit.solving.coach import CLUB, NOVICE, RolloutBot, RulesCoach, SearchBot
from pacenote.kit.stages import Stages
from pacenote.kit.track import draw_course, empty_track
from pacenote.kit.training import Training

if TYPE_CHECKING:  # These are slow to import, so a part is a function that loads it when asked.
    from typer import Typer

    from pacenote.kit.terminal.screen import Screen
    from pacenote.kit.web.browser import Browser


def _plain_screen(rules: R, names: Sequence[str]) -> "Screen[R]":
    from pacenote.kit.terminal.screen import Screen

    return Screen(rules, names)


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(BaseGame[C, P, R]):
    """A package registers one of these in the entry-point group `pacenote.games`."""

    coach: Callable[[R], Coach] | None = RulesCoach
    """It gives hints, reviews and the `best` bot, from one race's rules. None hides them."""
    suites: tuple[str, ...] = ()
    """They are the files `suites/<name>.toml`, oldest first, on which `benchmark` measures bots."""
    commentary: Callable[[Match[R]], Commentary[R]] = Commentary
    """It words the moments and the moves of one race's review."""
    playtest: Callable[[R], Playtest[R]] = Playtest
    """It tells a balance report about finished races."""
    encoding: Callable[[], type[Encoding[Any, Any]]] = lambda: PlainEncoding
    """It turns views and moves into numbers, for the research environments."""
    screen: Callable[[R, Sequence[str]], "Screen[R]"] = _plain_screen
    """It shows a race in the terminal, given the rules and the seats' names."""
    browser: Callable[[], "Browser[C, R]"] | None = None
    """It gives the game's own parts for the browser. Read them from `ui`."""
    commands: Callable[[], "Typer"] | None = None
    """It gives the commands that follow `pacenote <name>`."""
    referee: Referee | None = None
    """It says which races the game's own pages and commands run, in place of the shared table."""
    stages: Stages[C, R] | None = None
    """It times a race stage by stage, which lets a club race the game in solo rounds."""
    positions: Positions[C, P, R] | None = None
    """It sets positions up from codes, for an analysis board that needs no race."""
    training: Callable[[], Training[R]] = Training
    """It gives puzzles, a first lesson and the names of habits. Read it from `trainer`."""
    first_move: Callable[[P, str], Any] | None = None
    """It reads the text after a seat's colon, as in `best:text`, as that seat's first move.

    Every seat must be free to make that move at the start. Other text raises `IllegalMove`.
    """
    order: int = 100
    """Games are listed by this, and then by name."""

    def __post_init__(self) -> None:
        """Every game has the four usual bots, and its own may replace them or add to them."""
        super().__post_init__()
        usual: dict[str, Callable[[R], Bot]] = {
            "random": RandomBot,
            "novice": partial(RolloutBot, effort=NOVICE),
            "club": partial(RolloutBot, effort=CLUB),
            "best": self._best_bot,
        }
        object.__setattr__(self, "bots", {**usual, **self.bots})
        if isinstance(self.rules, type) and issubclass(self.rules, SimpleRules) and self.courses:
            self._refuse_slips()

    def _refuse_slips(self) -> None:
        """Try the rules out. The course is read here, since the game is not registered yet."""
        try:
            path = files(self.package).joinpath(f"courses/{self.default_course}.toml")
            with toml_file(path.read_bytes(), "a course") as keys:
                layout = read_course(keys, lambda _name: self).layout
            rules: Any = self.rules(layout, self.options({}), self.seats[-1])
            try_out(rules)
        except Slip:
            raise
        except Exception:  # Any other fault is better told where it is met, with its traceback.
            return

    def _best_bot(self, rules: R) -> Bot:
        if self.coach is None or self.coach is RulesCoach:
            return SearchBot(rules)
        return BestBot(self.coach(rules))

    @cached_property
    def ui(self) -> "Browser[C, R]":
        from pacenote.kit.web.browser import Browser

        return self.browser() if self.browser else Browser()

    @cached_property
    def trainer(self) -> Training[R]:
        return self.training()

    def summary(self, layout: C) -> str:
        if self.summarize:
            return self.summarize(layout)
        track = empty_track(self, layout)
        return (
            tr_n("{n} space", "{n} spaces", track.length)
            if track
            else tr("a course for {game}", game=self.title)
        )

    def picture(self, layout: C) -> str:
        return self.draw(layout) if self.draw else draw_course(self, layout)

    def __reduce__(self) -> tuple[Callable[[str], BaseGame], tuple[str]]:
        """A game is pickled by its name, so that a course can be sent to another process."""
        return installed_game, (self.name,)
