"""What the second release adds to the database, and what it does to the first one's rows."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"

_DAMAGED = ValueError, LookupError, TypeError, AttributeError
"""These are raised by a row that is damaged, or that lacks what is looked for."""


def upgrade() -> None:
    _new_tables()
    _contests()
    op.add_column("tables", sa.Column("series", sa.String(32), nullable=False, server_default=""))
    op.create_index("ix_tables_series", "tables", ["series"])
    op.add_column("log", sa.Column("stand_in_why", sa.String(16)))
    op.add_column("log", sa.Column("stand_in_bot", sa.Text))
    first_by_host: dict[str, str] = {}
    for table_id, meta in op.get_bind().execute(sa.text("SELECT id, sitting FROM tables")).all():
        series = table_id
        with suppress(*_DAMAGED):  # Tables are of one series if they have one host's link.
            series = first_by_host.setdefault(json.loads(meta)["links"]["host"], table_id)
        _run("UPDATE tables SET series = :series WHERE id = :id", id=table_id, series=series)
        with suppress(*_DAMAGED):
            _mark_stand_ins(table_id, meta)
        with suppress(*_DAMAGED):
            _move_relayed(table_id, meta)


def _run(sql: str, **values: str) -> None:
    op.execute(sa.text(sql).bindparams(**values))


def _owner() -> sa.ForeignKey:
    return sa.ForeignKey("tables.id", ondelete="CASCADE")


def _new_tables() -> None:
    op.create_table(
        "operator_link",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("link", sa.String(64), nullable=False),
    )
    op.create_table(
        "operator_browsers",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("link", sa.String(64), primary_key=True),
    )
    op.create_table(
        "copies",
        sa.Column("commitment", sa.Text, primary_key=True),
        sa.Column("source", sa.String(32), _owner(), nullable=False, index=True),
    )
    op.create_table(
        "drafts",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("changed", sa.BigInteger, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("visited", sa.Float, nullable=False),
        sa.Column("text", sa.LargeBinary, nullable=False),
        sa.Index("ix_drafts_visited", "visited", "size"),
    )
    op.create_table(
        "results",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("table_id", sa.String(32), _owner(), index=True),
        sa.Column("written", sa.Float, nullable=False),
        sa.Column("size", sa.Integer, nullable=False, server_default="0"),
        sa.Column("doing", sa.Text, nullable=False, server_default=""),
        sa.Column("done", sa.Float, nullable=False, server_default="0"),
        sa.Column("followed", sa.Float, nullable=False, server_default="0"),
        sa.Column("stopping", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("value", sa.LargeBinary),
    )


def _contests() -> None:
    """Count each kept course as used today, and each stored attempt as a start."""
    op.add_column("studies", sa.Column("used", sa.String(40), nullable=False, server_default=""))
    op.add_column("studies", sa.Column("size", sa.Integer, nullable=False, server_default="0"))
    today = datetime.now(UTC).isoformat()
    _run("UPDATE studies SET used = :today, size = length(opening)", today=today)
    with op.batch_alter_table("trials") as trials:
        trials.drop_column("rules")
    starts = op.create_table(
        "starts",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("contest", sa.String(32), nullable=False, index=True),
        sa.Column("driver", sa.String(16), nullable=False),
        sa.Column("at", sa.String(40), nullable=False),
    )
    runs = "SELECT id, contest, drivers, updated FROM trials JOIN tables ON id = table_id"
    rows = [
        {"table_id": table_id, "contest": contest, "driver": _driver(drivers), "at": at}
        for table_id, contest, drivers, at in op.get_bind().execute(sa.text(runs))
    ]
    op.bulk_insert(starts, rows)


def _driver(drivers: str) -> str:
    with suppress(*_DAMAGED):
        return hashlib.sha256(json.loads(drivers)[0].casefold().encode()).hexdigest()[:16]
    return ""


def _mark_stand_ins(table_id: str, meta: str) -> None:
    """A seat with a stand-in was recorded as that bot's throughout. Make its steps say so."""
    mark = (
        "UPDATE log SET stand_in_why = 'handed', stand_in_bot = :bot "
        "WHERE table_id = :id AND step LIKE :own AND step != :resign"
    )
    for number, bot in json.loads(meta)["stand_ins"].items():
        seat = f"seat {int(number) + 1}"
        _run(mark, id=table_id, bot=str(bot), own=f"{seat}: %", resign=f"{seat}: resign")


def _move_relayed(table_id: str, text: str) -> None:
    """Move the desk's note of the orders that came by post into the referee's papers."""
    meta = json.loads(text)
    papers = json.loads(meta.get("papers") or "{}") | {"relayed": meta.pop("relayed")}
    # It is written without spaces, as the server writes it, since queries search its text.
    text = json.dumps(meta | {"papers": json.dumps(papers)}, separators=(",", ":"))
    _run("UPDATE tables SET sitting = :meta WHERE id = :id", id=table_id, meta=text)
