from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.language import tr_later

Vehicle = Literal["cars", "bikes"]


class Options(Struct, frozen=True):
    grid: Annotated[
        Literal["roll", "seats"],
        Meta(
            title=tr_later("Starting grid"),
            description=tr_later("Pole moves first."),
            extra={
                "labels": {
                    "roll": tr_later("Roll off for pole"),
                    "seats": tr_later("In seat order"),
                }
            },
        ),
    ] = "roll"
    vehicle: Annotated[
        Vehicle,
        Meta(
            title=tr_later("Vehicles"),
            description=tr_later("Only the look differs, never the rules."),
            extra={"labels": {"cars": tr_later("Cars"), "bikes": tr_later("Bikes")}},
        ),
    ] = "cars"
