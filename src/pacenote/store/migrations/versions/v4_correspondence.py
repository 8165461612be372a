"""Correspondence: the server's heartbeat and outages, and what each seat has seen."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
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
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "visits",
        sa.Column("table_id", sa.String(32), owner, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("said", sa.Integer, nullable=False),
    )
