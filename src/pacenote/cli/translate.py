"""`pacenote translate`."""

from pathlib import Path
from typing import Annotated

import typer

from pacenote.core.errors import BadInput, quoted
from pacenote.core.names import printable
from pacenote.core.wording import count
from pacenote.files.catalogues import FOLDER

_OWN = Path(__file__).parents[1]
_MOST_SHOWN = 20


def translate(
    language: Annotated[str, typer.Argument(help="A language's code, such as fr or pt_BR.")],
    package: Annotated[
        Path | None,
        typer.Argument(
            help="The folder of a game's package. Without it, Pacenote's own.",
            exists=True,
            file_okay=False,
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Change nothing.")] = False,
) -> None:
    """Bring a catalogue up to date, or begin one, and list what it lacks."""
    from babel import Locale, UnknownLocaleError
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileError, read_po, write_po

    from pacenote.files.messages import faults, marked_in

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        problem, cure = f"there is no language {quoted(language)}", "Give a code such as de"
        raise BadInput(problem, cure) from None
    path, marked = (package or _OWN) / FOLDER / f"{locale}.po", marked_in(package or _OWN)
    catalogue = Catalog(locale, header_comment="", fuzzy=False, project=path.parents[1].name)
    try:
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file, locale, abort_invalid=True)
    except (PoFileError, UnicodeError) as error:
        cure = "Mend that line, and save the file as UTF-8"
        raise BadInput(printable(str(error)), cure, str(path)) from None
    if not check:
        # What is no longer used stays as a comment, so that no translator's work is lost.
        catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, include_lineno=False)
    found = list(faults(catalogue, marked))
    for fault in found[:_MOST_SHOWN]:
        typer.echo(f"{fault}.")
    typer.echo(f"{path}: {count(len(marked), 'message')}, {len(found)} to do.")
    raise typer.Exit(bool(check and found))
