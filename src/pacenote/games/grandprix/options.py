from typing import Annotated, Literal

from msgspec import Meta, Struct

Vehicle = Literal["cars", "bikes"]


class Options(Struct, frozen=True):
    grid: Annotated[
        Literal["roll", "seats"],
        Meta(
            title="Starting grid",
            description="Pole moves first.",
            extra={"labels": {"roll": "Roll off for pole", "seats": "In seat order"}},
        ),
    ] = "roll"
    vehicle: Annotated[
        Vehicle, Meta(title="Vehicles", description="Only the look differs, never the rules.")
    ] = "cars"
