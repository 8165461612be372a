"""The SQL tables as they stand after the newest migration."""

from typing import TypeVar

import msgspec
import sqlalchemy as sa

T = TypeVar("T")

metadata = sa.MetaData()


def _owner(column: str = "tables.id") -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), _owner(), primary_key=True)


tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # A private record with no steps: the course, the options, the seats and the seed.
    sa.Column("opening", sa.Text, nullable=False),
    sa.Column("typed_dice", sa.Boolean, nullable=False),
    sa.Column("origin", sa.String(16), nullable=False),
    sa.Column("hints", sa.Boolean, nullable=False, server_default="0"),
    # Counts every change. A change names the revision that it was made against.
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    # JSON: the links, who has sat down, pauses and the like. It keeps its released name, so that
    # a released database can be read without being upgraded.
    sa.Column("sitting", sa.Text, nullable=False, server_default="{}"),
    # A table and its rematches have the id of the first of them here.
    sa.Column("series", sa.String(32), nullable=False, server_default="", index=True),
    # The rest repeats what the opening and the log say, so that a list needs no replay.
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("course", sa.Text, nullable=False),
    sa.Column("drivers", sa.Text, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("updated", sa.String(40), nullable=False),
    # JSON: the seats of the people who are waited for.
    sa.Column("awaited", sa.Text, nullable=False, server_default="[]"),
    # JSON, at a round's table: a `Score` for each seat.
    sa.Column("scores", sa.Text, nullable=False, server_default=""),
    # When the server must next look at the table unasked, in seconds since 1970.
    sa.Column("wake", sa.Float, index=True),
)

log = sa.Table(
    "log",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    # An entry is either a step, or a take-back to so many steps.
    sa.Column("step", sa.Text),
    sa.Column("back_to", sa.Integer),
    # Only for a decision that somebody else made for its seat.
    sa.Column("stand_in_why", sa.String(16)),
    sa.Column("stand_in_bot", sa.Text),
)

# Chat, and what the host has done.
remarks = sa.Table(
    "remarks",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.String(40), nullable=False),
    sa.Column("speaker", sa.Text, nullable=False),
    sa.Column("seat", sa.Integer),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("once", sa.String(64), nullable=False),
)

# The links that each browser has opened. A watcher's is empty.
held = sa.Table(
    "held",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    _table_id(),
    sa.Column("link", sa.String(64), primary_key=True),
    sa.Index("ix_held_table_id", "table_id"),
)

# One row, once a server has started: the secret of the operator's link.
operator_link = sa.Table(
    "operator_link",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("link", sa.String(64), nullable=False),
)

# The browsers that have opened it.
operator_browsers = sa.Table(
    "operator_browsers",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    sa.Column("link", sa.String(64), primary_key=True),
)

# How much of the log and of the remarks each seat has seen.
visits = sa.Table(
    "visits",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("said", sa.Integer, nullable=False),
)

# One row: when any server process was last known to be running.
heartbeat = sa.Table(
    "heartbeat",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Float),
)

outages = sa.Table(
    "outages",
    metadata,
    sa.Column("ended", sa.Float, primary_key=True),
    sa.Column("began", sa.Float, nullable=False),
)

# Kept courses: each with its options, as a record with no steps.
studies = sa.Table(
    "studies",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("opening", sa.Text, nullable=False),
    sa.Column("used", sa.String(40), nullable=False, server_default=""),
    sa.Column("size", sa.Integer, nullable=False, server_default="0"),
)

# Attempts in contests. `study` names a kept course.
trials = sa.Table(
    "trials",
    metadata,
    _table_id(),
    sa.Column("contest", sa.String(32), nullable=False, index=True),
    sa.Column("study", sa.String(32), sa.ForeignKey("studies.id"), nullable=False),
    sa.Column("stage", sa.Integer, nullable=False),
    sa.Column("ghost", sa.Text, nullable=False),
    # Both are set at the end of the run, though `seconds` only if it counts.
    sa.Column("seconds", sa.Float),
    sa.Column("hinted", sa.Boolean),
    # This follows once the run has been reviewed.
    sa.Column("luck", sa.Float),
)

# Every attempt that was started. A row outlasts its table, and so has only a digest of the name.
starts = sa.Table(
    "starts",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("contest", sa.String(32), nullable=False, index=True),
    sa.Column("driver", sa.String(16), nullable=False),
    sa.Column("at", sa.String(40), nullable=False),
)

# The dice of each practice copy that was taken while its source was being raced without hints.
copies = sa.Table(
    "copies",
    metadata,
    sa.Column("commitment", sa.Text, primary_key=True),
    sa.Column("source", sa.String(32), _owner(), nullable=False, index=True),
)

drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    sa.Column("game", sa.String(32), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("changed", sa.BigInteger, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("visited", sa.Float, nullable=False),
    # UTF-8. A draft may hold anything, and PostgreSQL's text cannot hold a NUL.
    sa.Column("text", sa.LargeBinary, nullable=False),
    sa.Index("ix_drafts_visited", "visited", "size"),
)

# Each answer to a puzzle, to one of the driver's own mistakes, or to a lesson.
answers = sa.Table(
    "answers",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    sa.Column("game", sa.String(32), primary_key=True),
    sa.Column("at", sa.Float, primary_key=True),
    sa.Column("puzzle", sa.String(64), primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("right", sa.Boolean, nullable=False),
)

# JSON: a `RaceForm`. It repeats what a review finds, so that a driver's form needs no replay.
race_forms = sa.Table(
    "race_forms",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("form", sa.Text, nullable=False),
)

# What workers have worked out, by a digest of all that it depends on.
results = sa.Table(
    "results",
    metadata,
    sa.Column("key", sa.String(32), primary_key=True),
    sa.Column("table_id", sa.String(32), _owner(), index=True),
    sa.Column("written", sa.Float, nullable=False),
    sa.Column("size", sa.Integer, nullable=False, server_default="0"),
    # Until there is a value: its job's progress, and when another process last asked after it.
    sa.Column("doing", sa.Text, nullable=False, server_default=""),
    sa.Column("done", sa.Float, nullable=False, server_default="0"),
    sa.Column("followed", sa.Float, nullable=False, server_default="0"),
    sa.Column("stopping", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("value", sa.LargeBinary),
)

# The tables of alerts. `store/alerts.py` says what their columns mean.
addresses = sa.Table(
    "addresses",
    metadata,
    sa.Column("secret", sa.String(32), primary_key=True),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("mailbox", sa.String(64), nullable=False),
    sa.Column("serial", sa.Integer, nullable=False),
    sa.Column("browser", sa.String(64), nullable=False),
    sa.Column("asker", sa.String(64), nullable=False),
    sa.Column("asked", sa.Float, nullable=False),
    sa.Column("standing", sa.String(16), nullable=False),
    sa.Column("confirmer", sa.String(64), nullable=False),
    sa.Column("sent", sa.Boolean, nullable=False),
    sa.Column("claim", sa.String(16), nullable=False),
    sa.Column("held_until", sa.Float, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("language", sa.String(32), nullable=False, server_default="en"),
    sa.Column("kind", sa.String(16), nullable=False, server_default="mail"),
    sa.Index("ix_addresses_mailbox", "mailbox", "serial", unique=True),
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("zone", sa.String(64), nullable=False),
    sa.Column("told", sa.Text, nullable=False),
    sa.Column("link", sa.String(64), nullable=False),
    sa.Column("sends_link", sa.Boolean, nullable=False),
    sa.Column("secret", sa.String(32), _owner("addresses.secret"), index=True),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("due", sa.Float),
    sa.Column("claim", sa.String(16), nullable=False),
    sa.Column("held_until", sa.Float, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("language", sa.String(32), nullable=False, server_default="en"),
)

# One row, once a server has allowed Web Push: the keys by which it signs, as PEM.
push_keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("private", sa.Text, nullable=False),
    sa.Column("public", sa.Text, nullable=False),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("secret", sa.String(32), nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("round_id", sa.Text, nullable=False),
    sa.Column("expires", sa.Float, nullable=False),
    sa.Column("claim", sa.String(16), nullable=False),
    sa.Column("held_until", sa.Float, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
)


def read_list(text: str, kind: type[list[T]]) -> list[T]:
    """Read a column of JSON. One damaged row must not spoil a list of tables."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError):
        return []
