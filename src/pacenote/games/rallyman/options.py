"""Every option of the rules, with the labels that the set-up form shows."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.errors import BadInput
from pacenote.core.language import tr, tr_later

Sixths = Annotated[int, Meta(ge=0, le=6)]
Seconds = Annotated[int, Meta(ge=0, le=3600)]
Copies = Annotated[int, Meta(ge=0, le=100)]
Backs = Annotated[int, Meta(ge=0, le=10_000)]
LossCards = Annotated[tuple[Backs, ...], Meta(min_length=3, max_length=3)]
_EACH_GEAR = Meta(min_length=5, max_length=5)


def _label(title: str, description: str, **choices: str) -> Meta:
    return Meta(title=title, description=description, extra={"labels": choices})


class Deck(Struct, frozen=True):
    clean: Copies = 5
    dirt: Copies = 3
    flat: Copies = 2

    @property
    def flat_chance(self) -> float:
        return self.flat / (self.clean + self.dirt + self.flat)


EARLIER_DEFAULTS = {1: {"loss_cards": ((4, 1, 1), (4, 1, 1), (2, 2, 2), (2, 2, 2), (0, 3, 3))}}


class Options(Struct, frozen=True):
    """Stored ids are digests of exactly these fields, so a new option goes in `AllOptions`."""

    time_attack: Annotated[
        bool,
        _label(
            tr_later("Time attack"),
            tr_later("Roll several dice at once, and gain a second for each."),
        ),
    ] = True
    securing: Annotated[
        bool,
        _label(tr_later("Securing"), tr_later("Pay seconds to play a die without rolling it.")),
    ] = True
    sisu: Annotated[
        bool, _label(tr_later("Sisu"), tr_later("Once in the rally, cancel a turn's hazards."))
    ] = True
    traffic: Annotated[
        bool, _label(tr_later("Traffic"), tr_later("Cars block each other. Off, they are ghosts."))
    ] = True
    overtake_gear: Annotated[
        bool,
        _label(
            tr_later("Overtaking gear"), tr_later("To draw level with a rival, match its gear.")
        ),
    ] = False
    shakedown: Annotated[
        bool,
        _label(tr_later("Shakedown"), tr_later("A practice run: hazards and flats are ignored.")),
    ] = False
    reshuffle: Annotated[
        bool,
        _label(tr_later("Reshuffle"), tr_later("Draw every shortcut card from the whole deck.")),
    ] = True
    weather: Annotated[
        Literal["fixed", "variable", "dry"],
        _label(
            tr_later("Weather"),
            tr_later("Where the snow lies."),
            fixed=tr_later("As the course says"),
            variable=tr_later("Rolled before each stage"),
            dry=tr_later("No snow"),
        ),
    ] = "fixed"
    start_order: Annotated[
        Literal["seats", "lot"],
        _label(
            tr_later("Starting order"),
            tr_later("For the first stage."),
            seats=tr_later("In seat order"),
            lot=tr_later("By lot"),
        ),
    ] = "seats"
    gear_hazards: Annotated[
        tuple[Sixths, ...],
        _EACH_GEAR,
        _label(tr_later("Gear hazards"), tr_later("Hazard faces on dice 1 to 5.")),
    ] = (1, 1, 2, 2, 2)
    gas_hazards: Annotated[
        Sixths, _label(tr_later("Gas hazards"), tr_later("Hazard faces on a gas die."))
    ] = 1
    card_seconds: Annotated[
        tuple[Seconds, ...],
        _EACH_GEAR,
        _label(tr_later("Card times"), tr_later("Seconds for gears 1 to 5.")),
    ] = (50, 40, 30, 20, 10)
    loss_seconds: Annotated[
        Seconds, _label(tr_later("Losing control"), tr_later("Seconds that it costs."))
    ] = 60
    spare_seconds: Annotated[
        Seconds, _label(tr_later("Fitting the spare"), tr_later("Seconds that it costs."))
    ] = 60
    loss_cards: Annotated[
        tuple[LossCards, ...],
        _EACH_GEAR,
        _label(
            tr_later("Card backs"),
            tr_later("For gears 1 to 5, how many cards say spin, left and right."),
        ),
    ] = ((20, 0, 0), (26, 0, 0), (9, 9, 9), (2, 13, 13), (1, 15, 14))
    shortcut_cards: Annotated[
        Deck, _label(tr_later("Shortcut deck"), tr_later("The number of each card."))
    ] = Deck()

    def __post_init__(self) -> None:
        for gear, pile in enumerate(self.loss_cards, 1):
            if not any(pile):
                raise BadInput(
                    tr("gear {gear} has no cards", gear=gear),
                    tr("Give it at least one"),
                    "loss_cards",
                )
        if self.shortcut_cards == Deck(0, 0, 0):
            raise BadInput(
                tr("the deck is empty"), tr("Give it at least one card"), "shortcut_cards"
            )

    @property
    def rejoin_seconds(self) -> int:
        return 0


class AllOptions(Options, frozen=True):
    """People choose from these. A race has them only if it uses one that `Options` lacks."""

    rejoin_seconds: Annotated[
        Seconds,
        _label(
            tr_later("Rejoining"),
            tr_later("Seconds added for a retirement, to drive on. At 0 the car is out."),
        ),
    ] = 0


def with_rejoining(options: Options, seconds: int) -> Options:
    """Return the options with this penalty. With none, records and ids do not mention it."""
    others = {name: getattr(options, name) for name in Options.__struct_fields__}
    return AllOptions(**others, rejoin_seconds=seconds) if seconds else Options(**others)
