"""Alerts gain a language and Web Push. A queued message keeps what it is about, and no words."""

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
