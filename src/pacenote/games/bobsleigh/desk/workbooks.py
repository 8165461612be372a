"""The cells of an xlsx workbook, as text."""

import io
import re
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pacenote.core.errors import BadInput
from pacenote.core.limits import RECORD_BYTES
from pacenote.games.bobsleigh.desk.sheets import Rows

ZIP = b"PK\x03\x04"
_MOST_CELLS = 1_000_000
_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,9})([0-9]{1,9})["'][^<>]*(?<!/)>""")
_SAVE_AGAIN = "Save the orders alone, as .xlsx or CSV"


def _check_extent(data: bytes) -> None:
    """A small file can unpack to a huge one, and calamine fills in up to its farthest cell."""
    with ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadInput("this is not an .xlsx workbook", _SAVE_AGAIN)
        if sum(member.file_size for member in archive.infolist()) > RECORD_BYTES:
            raise BadInput("the workbook is too large once it is unpacked", _SAVE_AGAIN)
        for member in archive.infolist():
            cells = _CELL.findall(archive.read(member))
            width = max((26 ** len(column) for column, _ in cells), default=0)
            if width * max((int(row) for _, row in cells), default=0) > _MOST_CELLS * 2:
                raise BadInput("the workbook has cells far from the rest", _SAVE_AGAIN)


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def read_workbook(data: bytes) -> dict[str, Rows]:
    """The rows of each tab that is not hidden."""
    try:
        _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = {
            tab.name: book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            for tab in book.sheets_metadata
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
        }
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException:  # Damage shows as any of a dozen errors, or as a panic in Rust.
        raise BadInput("the workbook is damaged or cut off", _SAVE_AGAIN) from None
    return {
        name: [(number, list(map(_text, row))) for number, row in enumerate(rows, 1)]
        for name, rows in tabs.items()
    }
