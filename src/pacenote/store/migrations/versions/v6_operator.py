"""The operator's link, and series of tables that share their links."""

import json

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _operator()
    _series()


def _operator() -> None:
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


def _series() -> None:
    """Stored tables are of one series if they have one host's link, as a rematch does."""
    op.add_column("tables", sa.Column("series", sa.String(32), nullable=False, server_default=""))
    op.create_index("ix_tables_series", "tables", ["series"])
    tables = sa.table("tables", sa.column("id"), sa.column("sitting"), sa.column("series"))
    connection = op.get_bind()
    first: dict[str, str] = {}
    for table_id, sitting in connection.execute(sa.select(tables.c.id, tables.c.sitting)).all():
        try:
            series = first.setdefault(json.loads(sitting)["links"]["host"], table_id)
        except (ValueError, LookupError, TypeError):  # It has no links, or is damaged.
            series = table_id
        connection.execute(tables.update().where(tables.c.id == table_id).values(series=series))
