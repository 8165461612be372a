"""The database as it was first released."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = None


def upgrade() -> None:
    _tables()
    _people()
    _trials()
    _uptime()
    _alerts()


def _tables() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("opening", sa.Text, nullable=False),
        sa.Column("typed_dice", sa.Boolean, nullable=False),
        sa.Column("origin", sa.String(16), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("course", sa.Text, nullable=False),
        sa.Column("drivers", sa.Text, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("updated", sa.String(40), nullable=False),
        sa.Column("hints", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
        sa.Column("sitting", sa.Text, nullable=False, server_default="{}"),
        sa.Column("awaited", sa.Text, nullable=False, server_default="[]"),
        sa.Column("wake", sa.Float, index=True),
    )
    op.create_table(
        "log",
        _table_id(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("step", sa.Text),
        sa.Column("back_to", sa.Integer),
    )


def _people() -> None:
    op.create_table(
        "remarks",
        _table_id(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.String(40), nullable=False),
        sa.Column("speaker", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("once", sa.String(64), nullable=False),
    )
    op.create_table(
        "held",
        sa.Column("browser", sa.String(64), primary_key=True),
        _table_id(),
        sa.Column("link", sa.String(64), primary_key=True),
    )
    op.create_index("ix_held_table_id", "held", ["table_id"])
    op.create_table(
        "visits",
        _table_id(),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("said", sa.Integer, nullable=False),
    )


def _trials() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("opening", sa.Text, nullable=False),
    )
    op.create_table(
        "trials",
        _table_id(),
        sa.Column("contest", sa.String(32), nullable=False, index=True),
        sa.Column("study", sa.String(32), sa.ForeignKey("studies.id"), nullable=False),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("ghost", sa.Text, nullable=False),
        sa.Column("seconds", sa.Float),
        sa.Column("hinted", sa.Boolean),
        sa.Column("luck", sa.Float),
    )


def _uptime() -> None:
    heartbeat = op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Float),
    )
    op.bulk_insert(heartbeat, [{"id": 1, "at": None}])
    op.create_table(
        "outages",
        sa.Column("ended", sa.Float, primary_key=True),
        sa.Column("began", sa.Float, nullable=False),
    )


def _alerts() -> None:
    op.create_table(
        "addresses",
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
        *_sending(),
    )
    op.create_index("ix_addresses_mailbox", "addresses", ["mailbox", "serial"], unique=True)
    op.create_table(
        "subscriptions",
        _table_id(),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("zone", sa.String(64), nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.Column("link", sa.String(64), nullable=False),
        sa.Column("sends_link", sa.Boolean, nullable=False),
        sa.Column("secret", sa.String(32), sa.ForeignKey("addresses.secret", ondelete="CASCADE")),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("due", sa.Float),
        *_sending(),
    )
    op.create_index("ix_subscriptions_secret", "subscriptions", ["secret"])


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), owner, primary_key=True)


def _sending() -> list[sa.Column[Any]]:
    return [
        sa.Column("claim", sa.String(16), nullable=False),
        sa.Column("held_until", sa.Float, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
    ]
