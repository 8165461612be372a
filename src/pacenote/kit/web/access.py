"""What a visitor may do at a hosted table."""

from msgspec import Struct

from pacenote.core.errors import BadInput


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
            cure = "Open that seat's link, or ask the host for a new one"
            raise NotAllowed(f"seat {seat + 1} is not yours", cure)

    def need_host(self) -> None:
        if not self.host:
            raise NotAllowed("only the host may do that", "Open the host's link")

    def need_referee(self) -> None:
        if not self.referee:
            cure = "Open their link on this device, from the table's Seats page on theirs"
            raise NotAllowed("only the referee or game master may do that", cure)

    def need_part(self) -> None:
        if not self.takes_part:
            raise NotAllowed("you are only watching this table", "Open your link to take part")
