"""The rules pack: every sheet and chart, as a referee's file gives them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from pacenote.core.schema import Name
from pacenote.games.cirque.effects import Effect

Category = Literal["steam", "galvanic", "clockwork", "muscle", "supernatural", "flying", "wind"]
Size = Literal["small", "medium", "large"]
Component = Literal["wheels", "engine", "steering"]
Sailing = Literal["downwind", "across", "upwind"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
SIZES: tuple[Size, ...] = get_args(Size)
COMPONENTS: tuple[Component, ...] = get_args(Component)

Dice = Annotated[int, Meta(ge=0, le=12)]
SomeDice = Annotated[int, Meta(ge=1, le=12)]
Few = Annotated[int, Meta(ge=0, le=20)]
Some = Annotated[int, Meta(ge=1, le=20)]
Change = Annotated[int, Meta(ge=-20, le=20)]
Sentence = Annotated[str, Meta(max_length=300)]
Chart = Annotated[tuple[Effect, ...], Meta(min_length=6, max_length=6)]
"""This is what each face of one die brings."""


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    energy: Change
    """This is what it gains, or below 0 what it costs."""
    dice: Dice
    strain: Literal["none", "stress", "redline"] = "none"
    basic: bool = False
    """This is the category's basic go action."""
    reserve: Literal["keep", "refill", "spend", "empty"] = "keep"
    fatigue: Few = 0
    coasting: bool = False
    """It needs movement last turn."""
    by_wind: bool = False
    """The wind's dice are added to its own."""
    lands: bool = False


class BadThing(Struct, frozen=True):
    least: Annotated[int, Meta(ge=2, le=60)]
    """This is the lowest total that reads this row."""
    effect: Effect
    text: Sentence = ""
    """This is a sentence in which `{pilot}` stands for the pilot."""


class WindDice(Struct, frozen=True):
    downwind: Dice
    across: Dice
    upwind: Dice


class SizeEnergy(Struct, frozen=True, kw_only=True, omit_defaults=True):
    small: Change = 0
    medium: Change = 0
    large: Change = 0


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """This is what one category's sheet says."""

    energy: Annotated[int, Meta(ge=1, le=60)]
    energy_dice: SomeDice
    size_energy: SizeEnergy = SizeEnergy()
    """It is added for each size of this category alone, besides that size's own figure."""
    reserve: Few = 0
    """These are the turns of a wound spring, or the requests that a power will hear."""
    reserve_name: Annotated[str, Meta(max_length=20)] = ""
    tires_every: Few = 0
    """These are turns to each fatigue point. With 0 it never tires."""
    fatigue_per_die: Few = 0
    flies: bool = False
    drift_less: Annotated[int, Meta(ge=0, le=6)] = 0
    """A flyer drifts by one die, less this."""
    wind: WindDice | None = None
    actions: Annotated[
        tuple[Action, ...], Meta(min_length=2, max_length=9, extra={"each": "action"})
    ]
    bad_things: Annotated[tuple[BadThing, ...], Meta(min_length=1, max_length=20)]

    @property
    def basic(self) -> Action:
        return next(action for action in self.actions if action.basic)


class Build(Struct, frozen=True, kw_only=True):
    """This is what comes with one size."""

    width: Annotated[float, Meta(ge=0.5, le=3)]
    length: Annotated[float, Meta(ge=1, le=8)]
    turns: Annotated[int, Meta(ge=1, le=3)]
    free_turn: Annotated[int, Meta(ge=0, le=90)]
    """A turn of more degrees than this is in the template's coloured zone."""
    squeeze: Literal["nothing", "easy check", "hard check"]
    ram_dice: SomeDice
    tips: bool
    """A failed check tips it over, rather than displacing it."""
    energy: Change = 0
    """It is added to the energy rolled at the start."""


class Weapon(Struct, frozen=True, kw_only=True):
    name: Name
    dice: SomeDice
    reach: Some
    thrown: bool = False
    chart: Chart


class Charts(Struct, frozen=True, kw_only=True):
    ram: Chart
    wheels: Chart
    engine: Chart
    steering: Chart
    spoiler: Chart
    crash: Chart


class Figures(Struct, frozen=True, kw_only=True):
    hit_points: Some
    cad_marks: Some
    """So many disqualify."""
    wear_per_point: Some
    """These are wear marks that add one to a roll on Bad Things."""
    rammer_dice: Dice
    rough_cost: Some
    manhandle: Some
    spoiler_range: Annotated[int, Meta(ge=1, le=240)]
    answered_on: Annotated[int, Meta(ge=1, le=6)]


class Conveyance(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    category: Category
    size: Size
    weapon: Name
    one_wheel: bool = False
    faction: Annotated[str, Meta(max_length=60)] = ""


class Question(Struct, frozen=True):
    ask: Sentence
    answer: Name
    wrong: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=4)]

    @property
    def offered(self) -> tuple[str, ...]:
        """Return the answers in an order that does not give the right one away."""
        return tuple(sorted((self.answer, *self.wrong), key=str.casefold))


class Pack(Struct, frozen=True, kw_only=True):
    name: Name
    steam: Sheet
    galvanic: Sheet
    clockwork: Sheet
    muscle: Sheet
    supernatural: Sheet
    flying: Sheet
    wind: Sheet
    small: Build
    medium: Build
    large: Build
    figures: Figures
    charts: Charts
    weapons: Annotated[
        tuple[Weapon, ...], Meta(min_length=1, max_length=20, extra={"each": "weapon"})
    ]
    gallery: Annotated[tuple[Conveyance, ...], Meta(min_length=1, max_length=100)]
    questions: Annotated[
        tuple[Question, ...], Meta(min_length=1, max_length=500, extra={"each": "question"})
    ]

    def sheet(self, category: Category) -> Sheet:
        sheet: Sheet = getattr(self, category)
        return sheet

    def build(self, size: Size) -> Build:
        build: Build = getattr(self, size)
        return build

    def energy(self, category: Category, size: Size) -> int:
        """Return the EP at the start, before the dice are added."""
        sheet = self.sheet(category)
        extra: int = getattr(sheet.size_energy, size)
        return sheet.energy + self.build(size).energy + extra

    def weapon(self, name: str) -> Weapon:
        return next(weapon for weapon in self.weapons if weapon.name == name)
