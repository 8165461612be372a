"""What the table's forms send: a conveyance of one's own, and the referee's rulings (rule 11.4)."""

from collections.abc import Callable, Mapping
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.language import (
    tr,
)
from pacenote.core.match import Match
from pacenote.core.protocol import Input, Renaming, Ruling
from pacenote.core.schema import convert
from pacenote.games.cirque import rulings
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.console.entries import arrival
from pacenote.games.cirque.ui.rendering import pilot_sheet
from pacenote.kit.web.forms import whole_number
from pacenote.kit.web.pages import TheVisitor

router = APIRouter(prefix="/tables/{table_id}")

Seen = Annotated[int, Body(embed=True)]
Fields = Annotated[dict[str, str], Body()]


@router.get("/sheets/{seat}")
def sheet(
    table_id: str, seat: int, visitor: TheVisitor, step: Annotated[int, Query(ge=0)]
) -> Response:
    with visitor.visit(GAME, table_id) as table:
        rules = table.match.rules
        race = rules.view(table.match.state_at(step), None).race
        if not 0 <= seat < len(race.pilots):
            raise HTTPException(404)
        return HTMLResponse(pilot_sheet(rules.setup, race, seat, table.match.names[seat]))


@router.post("/enter", status_code=204)
def enter(table_id: str, visitor: TheVisitor, version: Seen, fields: Fields) -> None:
    seat = whole_number(fields, "seat")
    conveyance = convert({key: text for key, text in fields.items() if key != "seat"}, Conveyance)
    with visitor.visit(GAME, table_id) as table:
        table.move(version, seat, table.match.rules.write_move(Enter(conveyance)))


@router.post("/ruling", status_code=204)
def rule(table_id: str, visitor: TheVisitor, version: Seen, fields: Fields) -> None:
    def given(match: Match) -> list[Input]:
        if "latecomer" in fields:
            return arrival(match, fields["latecomer"])
        return [Ruling(_ruling(fields))]

    with visitor.visit(GAME, table_id) as table:
        table.access.need_referee()
        if table.match.state.real:
            raise IllegalMove(tr("these models stand on a real table"), tr("Rule from its console"))
        table.rule(version, given)


def _ruling(fields: Mapping[str, str]) -> rulings.Ruled | Renaming:
    def seat() -> int:
        return whole_number(fields, "seat")

    def pose() -> Pose:
        return Pose(*(whole_number(fields, name) for name in ("x", "y", "heading")))

    kinds: dict[str, Callable[[], rulings.Ruled | Renaming]] = {
        "gift": lambda: rulings.Gift(seat(), whole_number(fields, "energy")),
        "call-easy": lambda: rulings.CallCheck(seat(), "easy"),
        "call-hard": lambda: rulings.CallCheck(seat(), "hard"),
        "waive": lambda: rulings.RuleCheck(seat(), "waived"),
        "make-easy": lambda: rulings.RuleCheck(seat(), "easy"),
        "make-hard": lambda: rulings.RuleCheck(seat(), "hard"),
        "forced": lambda: rulings.RuleForced(seat()),
        "place": lambda: rulings.Place(seat(), pose()),
        "spoiler": lambda: rulings.PickSpoiler(whole_number(fields, "spoiler")),
        "rename": lambda: Renaming(seat(), fields.get("name", "")),
        "lightning": rulings.CallLightning,
        "time": rulings.CallTime,
    }
    kind = fields.get("ruling", "")
    if kind not in kinds:
        raise IllegalMove(
            tr("the drawer has no ruling {name}", name=quoted(kind)), nearest(kind, kinds)
        )
    return kinds[kind]()
