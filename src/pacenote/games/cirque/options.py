"""The options, with the labels that the set-up form shows."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from pacenote.core.errors import at
from pacenote.core.language import (
    tr_later,
)
from pacenote.core.options import FromFile
from pacenote.core.protocol import Event
from pacenote.games.cirque.pack import Pack
from pacenote.games.cirque.pack_check import checked
from pacenote.games.cirque.packs import keep_back, standard_pack
from pacenote.games.cirque.packs.reading import read_pack

EARLIER_DEFAULTS = {1: {"rolling_start": False}}
PACK_FILE = FromFile(tr_later("a rules pack"), Pack, read_pack)


class Options(Struct, frozen=True):
    laps: Annotated[
        int,
        Meta(title=tr_later("Laps"), description=tr_later("Times round the gates."), ge=1, le=10),
    ] = 1
    turn_limit: Annotated[
        int,
        Meta(
            title=tr_later("Turn limit"),
            description=tr_later("After this turn, progress decides."),
            ge=1,
            le=500,
        ),
    ] = 60
    jokers: Annotated[
        int,
        Meta(
            title=tr_later("Jokers"),
            description=tr_later("Each sets off a spoiler, from turn 2."),
            ge=0,
            le=6,
        ),
    ] = 2
    check_die: Annotated[
        Literal["lowest", "highest"],
        Meta(
            title=tr_later("Balance checks"),
            description=tr_later("Which die decides a check that shows no 6."),
            extra={"labels": {"lowest": tr_later("Lowest"), "highest": tr_later("Highest")}},
        ),
    ] = "lowest"
    rolling_start: Annotated[
        bool,
        Meta(
            title=tr_later("Rolling start"),
            description=tr_later(
                "A field in rows measures its first moves from the line, and has no "
                "collisions at first."
            ),
        ),
    ] = True
    lightning: Annotated[
        bool,
        Meta(
            title=tr_later("Johnny Lightning"),
            description=tr_later(
                "Every third turn, answer a question and the whole field moves at once."
            ),
        ),
    ] = False
    fortune: Annotated[
        bool,
        Meta(
            title=tr_later("Dame Fortune"),
            description=tr_later("A triple at the start of a turn brings an event."),
        ),
    ] = False
    pack: Annotated[Pack, PACK_FILE] = field(default_factory=standard_pack)


def check_options(options: Options) -> Options:
    with at("pack", "pack"):
        return replace(options, pack=checked(options.pack))


def open_options(options: Options, events: Iterable[Event]) -> Options:
    return replace(options, pack=keep_back(options.pack, events))
