"""`pacenote backup` and `pacenote restore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from pacenote.core.wording import count
from pacenote.kit.terminal.arguments import AsJson, Database, Force
from pacenote.kit.terminal.output import print_json, say

Backup = Annotated[Path, Argument(metavar="FILE", help="The backup.", readable=False)]


def backup(
    file: Backup, db: Database = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Copy the server's database to one file. It is safe while serving."""
    from pacenote.store.backup import back_up

    tables = back_up(db, file, force)
    if as_json:
        return print_json({"file": str(file), "tables": tables})
    say(f"Backed up {count(tables, 'table')} to {file}")
    return say("It holds every link and the dice of unfinished races, so keep it private.")


def restore(file: Backup, db: Database = None, as_json: AsJson = False) -> None:
    """Fill a new or empty database from a backup."""
    from pacenote.store import backup, database

    tables, name = backup.restore(file, db), database.shown(database.locate(db))
    if as_json:
        return print_json({"database": name, "tables": tables})
    return say(f"Restored {count(tables, 'table')} to {name}")
