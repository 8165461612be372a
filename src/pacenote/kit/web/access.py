"""What a visitor may do at a hosted table."""

from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.language import tr


class NotAllowed(BadInput):
    """The sender's links do not reach so far."""


class Access(Struct, frozen=True):
    """This is what somebody's links let them do at one table. With none, they watch."""

    host: bool = False
    referee: bool = False
    invited: bool = False
    seats: tuple[int, ...] = ()
    every_seat: bool = False

    def drives(self, seat: int) -> bool:
        return self.every_seat or seat in self.seats

    @property
    def takes_part(self) -> bool:
        return self.host or self.referee or bool(self.seats)

    def need_seat(self, seat: int) -> None:
        if not self.drives(seat):
            cure = tr("Open that seat's link, or ask the host for a new one")
            raise NotAllowed(tr("seat {seat} is not yours", seat=seat + 1), cure)

    def need_host(self) -> None:
        if not self.host:
            raise NotAllowed(tr("only the host may do that"), tr("Open the host's link"))

    def need_referee(self) -> None:
        if not self.referee:
            cure = tr("Open their link on this device, from the table's Seats page on theirs")
            raise NotAllowed(tr("only the referee or game master may do that"), cure)

    def need_part(self) -> None:
        if not self.takes_part:
            raise NotAllowed(
                tr("you are only watching this table"), tr("Open your link to take part")
            )
