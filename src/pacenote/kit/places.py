"""Who has won, and the places that may be shown."""

from collections.abc import Sequence

from pacenote.core.protocol import Standing


def winners(rows: Sequence[Standing]) -> list[Standing]:
    """Those who tie for first place all win, and a race from which everyone is out has none."""
    return [row for row in rows if row.place == 1 and not row.reason]


def places(rows: Sequence[Standing]) -> list[tuple[int | None, Standing]]:
    """Give each row its place. If nobody won nobody has one, since a first reads as a win."""
    won = bool(winners(rows))
    return [(row.place if won else None, row) for row in rows]
