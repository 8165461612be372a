"""Every option of the rules, with the labels that the set-up form shows."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Points = Annotated[int, Meta(ge=1, le=99)]


class Options(Struct, frozen=True):
    pace: Annotated[
        Literal["push", "momentum", "flat"],
        Meta(
            title="Pace",
            description="A corner starts from the push's time, the last corner's, or 5.00 s.",
        ),
    ] = "push"
    crash: Annotated[
        Literal["out", "penalty"],
        Meta(title="A crash", description="Puts the bob out, or costs it 10.00 s."),
    ] = "out"
    runs: Annotated[int, Meta(ge=1, le=20, title="Runs", description="From 1 to 20.")] = 4
    points: Annotated[Points, Meta(title="Points", description="For a first bob, each run.")] = 15
    extra_points: Annotated[
        Points, Meta(title="Extra bobs", description="Points for a second and a third bob.")
    ] = 12
