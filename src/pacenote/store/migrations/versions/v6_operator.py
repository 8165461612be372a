"""The operator's link, and the browsers that have opened it."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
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
