"""Alerts: the addresses that players give, and who is told of which table."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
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
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "subscriptions",
        sa.Column("table_id", sa.String(32), table, primary_key=True),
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


def _sending() -> list[sa.Column[Any]]:
    return [
        sa.Column("claim", sa.String(16), nullable=False),
        sa.Column("held_until", sa.Float, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
    ]
