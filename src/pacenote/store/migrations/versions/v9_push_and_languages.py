"""Alerts gain a language and Web Push. Queued messages and corrections keep facts, and no words."""

import json

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    for table in "addresses", "subscriptions":
        language = sa.Column("language", sa.String(32), nullable=False, server_default="en")
        op.add_column(table, language)
    op.add_column(
        "addresses", sa.Column("kind", sa.String(16), nullable=False, server_default="mail")
    )
    op.create_table(
        "push_keys",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("private", sa.Text, nullable=False),
        sa.Column("public", sa.Text, nullable=False),
    )
    op.execute(
        """UPDATE outbox SET path = replace(path, '/rounds/', ''), subject = CASE
            WHEN substr(text, 1, length(subject) + 4) = subject || ' at ' THEN 'opens'
            WHEN substr(text, 1, 22) = 'You have yet to finish' THEN 'closes'
            ELSE 'final' END"""
    )
    with op.batch_alter_table("outbox") as outbox:
        outbox.alter_column("subject", new_column_name="kind")
        outbox.alter_column("path", new_column_name="round_id")
        outbox.drop_column("text")
    op.add_column("corrections", sa.Column("was", sa.Text))
    connection = op.get_bind()
    worded = sa.text("SELECT id, detail FROM corrections WHERE kind = 'corrected'")
    for key, detail in connection.execute(worded).all():
        change = sa.text("UPDATE corrections SET was = :was WHERE id = :key")
        connection.execute(change, {"was": _was(detail), "key": key})
    with op.batch_alter_table("corrections") as corrections:
        corrections.drop_column("detail")


def _was(detail: str) -> str:
    """Read a result that was written as `5:32, 4:10`, as `2nd` or as a status."""
    times = (each.split(":") for each in detail.split(", ") if ":" in each)
    seconds = [round(60 * int(minutes) + float(rest), 2) for minutes, rest in times]
    place = int(detail[:-2]) if detail[:-2].isdecimal() else 0
    status = "finished" if seconds or place else detail
    return json.dumps({"status": status, "place": place, "seconds": seconds})
