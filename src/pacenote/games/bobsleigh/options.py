from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.language import tr_later

MOST_POINTS = 99

Points = Annotated[int, Meta(ge=1, le=MOST_POINTS)]


class Options(Struct, frozen=True):
    pace: Annotated[
        Literal["push", "momentum", "flat"],
        Meta(
            title=tr_later("Pace"),
            description=tr_later("The time that each corner starts from."),
            extra={
                "labels": {
                    "push": tr_later("Push: the push's time"),
                    "momentum": tr_later("Momentum: the last corner's"),
                    "flat": tr_later("Flat: 5.00 s"),
                }
            },
        ),
    ] = "push"
    crash: Annotated[
        Literal["out", "penalty"],
        Meta(
            title=tr_later("A crash"),
            description=tr_later("With a penalty, the bob races on."),
            extra={
                "labels": {
                    "out": tr_later("Puts the bob out"),
                    "penalty": tr_later("Costs 10.00 s"),
                }
            },
        ),
    ] = "out"
    runs: Annotated[
        int, Meta(ge=1, le=20, title=tr_later("Runs"), description=tr_later("From 1 to 20."))
    ] = 4
    points: Annotated[
        Points, Meta(title=tr_later("Points"), description=tr_later("For a first bob, each run."))
    ] = 15
    extra_points: Annotated[
        Points,
        Meta(
            title=tr_later("Extra bobs"),
            description=tr_later("Points for a second and a third bob."),
        ),
    ] = 12
