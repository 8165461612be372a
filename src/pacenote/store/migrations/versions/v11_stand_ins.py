"""A seat with a stand-in was recorded as that bot's throughout. Now its steps say so."""

import json

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("log", sa.Column("stand_in_why", sa.String(16)))
    op.add_column("log", sa.Column("stand_in_bot", sa.Text))
    mark = sa.text(
        "UPDATE log SET stand_in_why = 'handed', stand_in_bot = :bot "
        "WHERE table_id = :id AND step LIKE :own AND step != :resign"
    )
    for table_id, meta in op.get_bind().execute(sa.text("SELECT id, sitting FROM tables")).all():
        try:
            bots = {int(n) + 1: str(bot) for n, bot in json.loads(meta)["stand_ins"].items()}
        except (ValueError, LookupError, TypeError, AttributeError):  # None, or it is damaged.
            continue
        for seat, bot in bots.items():
            own, resign = f"seat {seat}: %", f"seat {seat}: resign"
            op.execute(mark.bindparams(id=table_id, bot=bot, own=own, resign=resign))
