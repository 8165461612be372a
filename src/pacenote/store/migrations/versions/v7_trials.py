"""Time trials' starts, the last use of kept courses, and where practice copies came from."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("studies", sa.Column("used", sa.String(40), nullable=False, server_default=""))
    op.add_column("studies", sa.Column("size", sa.Integer, nullable=False, server_default="0"))
    today = sa.text("UPDATE studies SET used = :now, size = length(opening)")
    op.execute(today.bindparams(now=datetime.now(UTC).isoformat()))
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
    source = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "copies",
        sa.Column("commitment", sa.Text, primary_key=True),
        sa.Column("source", sa.String(32), source, nullable=False, index=True),
    )


def _driver(drivers: str) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # A damaged row.
        return hashlib.sha256(json.loads(drivers)[0].casefold().encode()).hexdigest()[:16]
    return ""
