"""Play at a distance: links, browsers, chat, and tables that the server wakes."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("sitting", sa.Text, nullable=False, server_default="{}"))
    op.add_column("tables", sa.Column("awaited", sa.Text, nullable=False, server_default="[]"))
    op.add_column("tables", sa.Column("wake", sa.Float))
    op.create_index("ix_tables_wake", "tables", ["wake"])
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


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), owner, primary_key=True)
