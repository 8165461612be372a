"""This reads the cells of an xlsx workbook as text."""

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pacenote.core.errors import BadInput
from pacenote.games.bobsleigh.desk.letters import Lines
from pacenote.games.bobsleigh.desk.workbook_limits import SAVE_AGAIN, Budget, within_bounds

ZIP = b"PK\x03\x04"


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else " ".join(str(cell).split())


def read_workbook(data: bytes, budget: Budget) -> dict[str, Lines]:
    """Return the rows of each tab that is not hidden, with tabs between their cells."""
    try:
        book = CalamineWorkbook.from_filelike(within_bounds(data, budget))
        shown = dict.fromkeys(
            tab.name
            for tab in book.sheets_metadata
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
        )
        tabs = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown
        }
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException:  # Damage shows as any of a dozen errors, or as a panic in Rust.
        raise BadInput("the workbook is damaged or cut off", SAVE_AGAIN) from None
    return {
        name: [(number, "\t".join(map(_text, row))) for number, row in enumerate(rows, 1)]
        for name, rows in tabs.items()
    }
