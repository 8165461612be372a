"""What a game gives the shared pages of a table. The browser knows no rules."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal

from markupsafe import Markup
from msgspec import Struct, structs

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import BadInput
from pacenote.core.game import C, R
from pacenote.core.history import is_sealed
from pacenote.core.language import tr, translated
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Event, Hint
from pacenote.core.wording import sentence
from pacenote.kit import svg
from pacenote.kit.fields import view_fields
from pacenote.kit.track import GROUND, Track, pawn
from pacenote.kit.web import plain

Point = tuple[float, float]

_SEEN_WHOLE = 40
"""The camera follows the pieces only on a plain track of more spaces than this."""


class Beat(Struct, frozen=True, omit_defaults=True):
    """A beat is one moment of animation."""

    kind: Literal["say", "banner", "dice", "drive", "spin", "steer", "slide"]
    text: str = ""
    html: str = ""
    piece: str = ""
    """It is the `data-piece` of an element in the overlay."""
    points: Sequence[Point] = ()
    poses: Sequence[tuple[float, float, float]] = ()
    """These have headings. A piece that steers turns at each, and one that slides on the way."""
    haste: float = 1
    jump: bool = False
    together: bool = False
    """This move, or this line, does not hold up the beats after it."""
    sound: Literal["", "dice", "gear", "spin", "horn"] = ""
    """Unless another is given, dice and a spin have their own, and the rest are silent."""


class BoardArt(Struct, frozen=True):
    """This is the SVG that stays still under the pieces, over a colour of `ground`."""

    key: str
    """It changes whenever the art does, so that it is sent only then."""
    width: float
    height: float
    ground: str
    art: str


class Onward(Struct, frozen=True):
    """This is a plan's next move, when it is safe to make it without asking again."""

    move: str
    then: Sequence[str]


class Scene(Struct, frozen=True):
    """A scene is all that one seat sees of a position, besides the board."""

    overlay: str
    """This SVG lies over the board: the pieces, the plan, and targets with a `data-plan`."""
    panel: str = ""
    standings: str = ""
    labels: Mapping[int, str] = {}
    """These give new text for the board's `data-space` elements."""
    focus: Sequence[Point] = ()
    """The camera keeps these in sight."""
    plan: Sequence[str] = ()
    onward: Onward | None = None
    close_up: bool = False
    """The camera closes in on the focus, even if it is already in sight."""
    rulings: str = ""
    """The referee's drawer holds this. Without any there is no drawer."""
    plain_controls: bool = False
    """The choices follow the panel as buttons, and plain standings stand in for any not given."""


class Gesture(Struct, frozen=True):
    """This is a `data-grip` dragged to a place on the board, or else a form's figures."""

    grip: str
    at: Point
    figures: Mapping[str, float]


class Sketch(Struct, frozen=True):
    """This is the plan that a gesture makes, and only those parts of the scene that show it."""

    plan: Sequence[str]
    parts: Mapping[str, str]
    """These are new contents, by the id of their element."""
    figures: Mapping[str, str]


class TableUI(Generic[C, R]):
    """This draws a game's table. It is typed over the game's own course and rules.

    As it stands it is the plain table, of which a game overrides as much as it likes. The game's
    `ui/` may hold `rules.md`, `static/game.css`, and the templates `sheet.html` and `times.html`.
    """

    quick_course = ""
    """"Race now" takes this course, or without it the game's default one."""
    quick_bots: Sequence[str] = ("best", "novice")

    def poster(self) -> Markup:
        """Return a picture for the front page, or nothing to have a course's drawing there."""
        return Markup()

    def thumbnails(self, layout: C) -> Sequence[Markup]:
        """Return the small pictures by which a course is chosen, or none to have its drawing."""
        return ()

    def describe(self, layout: C) -> str:
        """Return the words under those pictures: the course's `description`, if it has one."""
        return translated(getattr(layout, "description", ""))

    def refereed(self, match: Match[R]) -> bool:
        """Say whether a referee would have anything to do at this table."""
        return False

    def roll_label(self, roll: Roll) -> str:
        """Return what a roll is for, in the reader's language."""
        return translated(roll.what)

    def die_label(self, match: Match[R], roll: Roll, die: Die) -> str:
        """Return the words in which a table with real dice asks for a die."""
        return sentence(translated(die.name))

    def face_label(self, match: Match[R], roll: Roll, face: str) -> str:
        """Return the words in which a table with real dice offers a face."""
        return translated(face).capitalize()

    def foregone(self, match: Match[R], view: Any) -> str:
        """Return a move so plainly right here that the page makes it unasked, if there is one."""
        return ""

    def redraws(self, match: Match[R], state: Any) -> bool:
        """Say whether the animation stops at this state, for the whole scene to be drawn again."""
        return match.game.turns.begins(state)

    def next_redraw(self, match: Match[R], shown: int) -> int:
        """Return the step that a live table's next frame ends at."""
        later = range(shown + 1, len(match.steps))
        stops = (step for step in later if self.redraws(match, match.state_at(step)))
        return next(stops, len(match.steps))

    def board(self, match: Match[R], view: Any) -> BoardArt:
        """Return the picture that the pieces move over."""
        if progress := match.rules.progress(view):
            track = Track(progress)
            return BoardArt("track", track.size.real, track.size.imag, GROUND, track.art())
        return BoardArt("card", plain.CARD.real, plain.CARD.imag, GROUND, "")

    def piece(self, seat: int) -> str:
        """Return SVG of a seat's piece on the plain track, about 50 wide and centred on 0, 0."""
        return pawn(seat)

    def scene(self, match: Match[R], view: Any, plan: Sequence[str]) -> Scene:
        """Return all else that a seat sees, with the plan that its page has made so far."""
        if (progress := match.rules.progress(view)) is None:
            return Scene(plain.card(view), plain_controls=True)
        track = Track(progress)
        focus = [at for at, _ in track.spots(progress.spaces)]
        if progress.length <= _SEEN_WHOLE:
            focus += track.corners()
        points = [svg.point(at) for at in focus]
        return Scene(plain.pieces(progress, self.piece), focus=points, plain_controls=True)

    def own_scene(self, match: Match[R], view: Any, plan: Sequence[str]) -> Scene:
        """Return the scene for one person's own device, which is never passed on."""
        return self.scene(match, view, plan)

    def scene_at(
        self, match: Match[R], step: int, seat: int | None, plan: Sequence[str], own_device: bool
    ) -> Scene:
        """Return the whole scene for the seat that is to move at a screen, or for a spectator."""
        state = match.state_at(step)
        view = match.rules.view(state, seat)
        scene = (self.own_scene if own_device else self.scene)(match, view, plan)
        if not scene.plain_controls:
            return scene
        watched, pending = match.rules.view(state, None), match.rules.pending(state)
        secret = is_sealed(pending) or view_fields(view) != view_fields(watched)
        shared = not own_device and sum(not each.bot for each in match.seats) > 1
        if covered := seat is not None and secret and shared and "uncovered" not in plan:
            view, scene = watched, self.scene(match, watched, ())
        return structs.replace(
            scene,
            panel=Markup(scene.panel) + plain.panel(match, step, view, seat, covered),
            standings=scene.standings or plain.standings(match, state, view),
            plan=scene.plan or plan,
        )

    def plan_of(self, match: Match[R], sealed: Decision) -> Sequence[str]:
        """Return the plan that takes up sealed orders again, once they are withdrawn."""
        return ()

    def sketch(self, match: Match[R], view: Any, plan: Sequence[str], gesture: Gesture) -> Sketch:
        """Return the plan that a drag makes, and the parts of the scene that it changes."""
        raise BadInput(tr("nothing in this game is dragged"), tr("Reload the page"))

    def haste(self, match: Match[R], step: Step, event: Event) -> float:
        """Return how many times faster than usual this event is shown and told."""
        return 1

    def beats(self, match: Match[R], step: Step, event: Event) -> Sequence[Beat]:
        """Return the animation of one event, without its narration.

        The plain table shows a whole step at its first event: the dice, and then the pieces' moves.
        """
        if event is not step.events[0] or isinstance(step.given, Hint):
            return ()
        shown, rules = [], match.rules
        if dice := plain.thrown(step):
            shown.append(Beat("dice", html=dice))
        states = step.before, rules.apply(step.before, step.given)[0]
        before, after = (rules.progress(rules.view(state, None)) for state in states)
        for seat, way in Track(after).ways(before.spaces, after.spaces) if before and after else ():
            poses = [(*svg.point(at), 0.0) for at in way]
            shown.append(Beat("slide", piece=f"car-{seat}", poses=poses, together=True))
        return shown

    def in_full(self, match: Match[R], step: Step, event: Event) -> list[Beat]:
        """Show an event and tell it, at its own speed."""
        shown = list(self.beats(match, step, event))
        if line := match.game.narrate(match.rules, match.names, event):
            shown.append(Beat("say", line))
        haste = self.haste(match, step, event)
        return [structs.replace(beat, haste=beat.haste * haste) for beat in shown]

    def replayed_beats(self, match: Match[R], steps: Sequence[Step]) -> list[Beat]:
        """Return every event of these steps, shown and told in full."""
        return [b for step in steps for e in step.events for b in self.in_full(match, step, e)]

    def live_beats(self, match: Match[R], steps: Sequence[Step]) -> list[Beat]:
        """Return what a live table shows, which may be less than the replay does."""
        return self.replayed_beats(match, steps)

    def sheet(self, match: Match[R]) -> Mapping[str, Any]:
        """Return what `sheet.html` and `times.html` need."""
        rows = plain.rows(match, match.state, match.view(None))
        return {"rows": rows, "moves": plain.moves_made(match)}
