"""The SQL tables as they stand after the newest migration."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, MetaData, String, Table, Text

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    # A private record with no steps: the course, the options, the seats and the seed.
    Column("opening", Text, nullable=False),
    Column("typed_dice", Boolean, nullable=False),
    Column("origin", String(16), nullable=False),
    # The rest repeats what the opening and the log say, so that a list needs no replay.
    Column("game", String(32), nullable=False),
    Column("course", Text, nullable=False),
    Column("drivers", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("updated", String(40), nullable=False),
)

log = Table(
    "log",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # An entry is either a step, or a take-back to so many steps.
    Column("step", Text),
    Column("back_to", Integer),
)
