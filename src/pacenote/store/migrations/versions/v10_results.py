"""The results that a server's processes share."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "results",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("table_id", sa.String(32), owner, index=True),
        sa.Column("written", sa.Float, nullable=False),
        sa.Column("size", sa.Integer, nullable=False, server_default="0"),
        sa.Column("doing", sa.Text, nullable=False, server_default=""),
        sa.Column("done", sa.Float, nullable=False, server_default="0"),
        sa.Column("followed", sa.Float, nullable=False, server_default="0"),
        sa.Column("stopping", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("value", sa.LargeBinary),
    )
