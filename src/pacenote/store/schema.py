"""The SQL tables as they stand after the newest migration."""

from typing import TypeVar

import msgspec
from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

T = TypeVar("T")

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    # A private record with no steps: the course, the options, the seats and the seed.
    Column("opening", Text, nullable=False),
    Column("typed_dice", Boolean, nullable=False),
    Column("origin", String(16), nullable=False),
    Column("hints", Boolean, nullable=False, server_default="0"),
    # Counts every change. A change names the revision that it was made against.
    Column("revision", Integer, nullable=False, server_default="0"),
    # JSON: the links, who has sat down, pauses and the like. It keeps its released name, so that
    # a released database can be read without being upgraded.
    Column("sitting", Text, nullable=False, server_default="{}"),
    # A table and its rematches have the id of the first of them here.
    Column("series", String(32), nullable=False, server_default="", index=True),
    # The rest repeats what the opening and the log say, so that a list needs no replay.
    Column("game", String(32), nullable=False),
    Column("course", Text, nullable=False),
    Column("drivers", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("updated", String(40), nullable=False),
    # JSON: the seats of the people who are waited for.
    Column("awaited", Text, nullable=False, server_default="[]"),
    # When the server must next look at the table unasked, in seconds since 1970.
    Column("wake", Float, index=True),
)

log = Table(
    "log",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # An entry is either a step, or a take-back to so many steps.
    Column("step", Text),
    Column("back_to", Integer),
    # Only for a decision that somebody else made for its seat.
    Column("stand_in_why", String(16)),
    Column("stand_in_bot", Text),
)

# Chat, and what the host has done.
remarks = Table(
    "remarks",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", String(40), nullable=False),
    Column("speaker", Text, nullable=False),
    Column("seat", Integer),
    Column("text", Text, nullable=False),
    Column("once", String(64), nullable=False),
)

# The links that each browser has opened. A watcher's is empty.
held = Table(
    "held",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("link", String(64), primary_key=True),
    Index("ix_held_table_id", "table_id"),
)

# One row, once a server has started: the secret of the operator's link.
operator_link = Table(
    "operator_link",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("link", String(64), nullable=False),
)

# The browsers that have opened it.
operator_browsers = Table(
    "operator_browsers",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("link", String(64), primary_key=True),
)

# How much of the log and of the remarks each seat has seen.
visits = Table(
    "visits",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("said", Integer, nullable=False),
)

# One row: when any server process was last known to be running.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Float),
)

outages = Table(
    "outages",
    metadata,
    Column("ended", Float, primary_key=True),
    Column("began", Float, nullable=False),
)

# Kept courses: each with its options, as a record with no steps.
studies = Table(
    "studies",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("opening", Text, nullable=False),
    Column("used", String(40), nullable=False, server_default=""),
    Column("size", Integer, nullable=False, server_default="0"),
)

# Attempts in contests. `study` names a kept course.
trials = Table(
    "trials",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("contest", String(32), nullable=False, index=True),
    Column("study", String(32), ForeignKey("studies.id"), nullable=False),
    Column("stage", Integer, nullable=False),
    Column("ghost", Text, nullable=False),
    # Both are set at the end of the run, though `seconds` only if it counts.
    Column("seconds", Float),
    Column("hinted", Boolean),
    # This follows once the run has been reviewed.
    Column("luck", Float),
)

# Every attempt that was started. A row outlasts its table, and so has only a digest of the name.
starts = Table(
    "starts",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("contest", String(32), nullable=False, index=True),
    Column("driver", String(16), nullable=False),
    Column("at", String(40), nullable=False),
)

# The dice of each practice copy that was taken while its source was being raced without hints.
copies = Table(
    "copies",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("source", String(32), ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
    Index("ix_copies_source", "source"),
)

# What workers have worked out, by a digest of all that it depends on.
results = Table(
    "results",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), index=True),
    Column("written", Float, nullable=False),
    Column("size", Integer, nullable=False, server_default="0"),
    # Until there is a value: its job's progress, and when another process last asked after it.
    Column("doing", Text, nullable=False, server_default=""),
    Column("done", Float, nullable=False, server_default="0"),
    Column("followed", Float, nullable=False, server_default="0"),
    Column("stopping", Boolean, nullable=False, server_default="0"),
    Column("value", LargeBinary),
)

# The two tables of alerts. `store/alerts.py` says what their columns mean.
addresses = Table(
    "addresses",
    metadata,
    Column("secret", String(32), primary_key=True),
    Column("address", Text, nullable=False),
    Column("mailbox", String(64), nullable=False),
    Column("serial", Integer, nullable=False),
    Column("browser", String(64), nullable=False),
    Column("asker", String(64), nullable=False),
    Column("asked", Float, nullable=False),
    Column("standing", String(16), nullable=False),
    Column("confirmer", String(64), nullable=False),
    Column("sent", Boolean, nullable=False),
    Column("claim", String(16), nullable=False),
    Column("held_until", Float, nullable=False),
    Column("failures", Integer, nullable=False),
    Index("ix_addresses_mailbox", "mailbox", "serial", unique=True),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("zone", String(64), nullable=False),
    Column("told", Text, nullable=False),
    Column("link", String(64), nullable=False),
    Column("sends_link", Boolean, nullable=False),
    Column("secret", String(32), ForeignKey("addresses.secret", ondelete="CASCADE"), index=True),
    Column("channel", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("due", Float),
    Column("claim", String(16), nullable=False),
    Column("held_until", Float, nullable=False),
    Column("failures", Integer, nullable=False),
)


def read_list(text: str, kind: type[list[T]]) -> list[T]:
    """A column of JSON. One damaged row must not spoil a list of tables."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError):
        return []
