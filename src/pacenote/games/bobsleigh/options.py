from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_POINTS = 99

Points = Annotated[int, Meta(ge=1, le=MOST_POINTS)]


class Options(Struct, frozen=True):
    pace: Annotated[
        Literal["push", "momentum", "flat"],
        Meta(
            title="Pace",
            description="The time that each corner starts from.",
            extra={
                "labels": {
                    "push": "Push: the push's time",
                    "momentum": "Momentum: the last corner's",
                    "flat": "Flat: 5.00 s",
                }
            },
        ),
    ] = "push"
    crash: Annotated[
        Literal["out", "penalty"],
        Meta(
            title="A crash",
            description="With a penalty, the bob races on.",
            extra={"labels": {"out": "Puts the bob out", "penalty": "Costs 10.00 s"}},
        ),
    ] = "out"
    runs: Annotated[int, Meta(ge=1, le=20, title="Runs", description="From 1 to 20.")] = 4
    points: Annotated[Points, Meta(title="Points", description="For a first bob, each run.")] = 15
    extra_points: Annotated[
        Points, Meta(title="Extra bobs", description="Points for a second and a third bob.")
    ] = 12
