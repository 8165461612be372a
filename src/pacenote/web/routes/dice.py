"""The page that explains a table's dice, and checks them once the seed is revealed."""

from fastapi import APIRouter, Response

from pacenote.core.fairness import verify
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(include_in_schema=False)


@router.get("/tables/{table_id}/dice")
def dice_page(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        match = table.snapshot()
        revealed = table.over and match.dice.seed is not None
    verdict = verify(match) if revealed else None  # Measuring again is too slow to hold the lock.
    return page(
        "dice.html", table=table, access=access, match=match, game=match.game, verdict=verdict
    )
