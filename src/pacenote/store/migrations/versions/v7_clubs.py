"""Drivers, clubs, seasons and rounds. No stored row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String(32), primary_key=True)


def _of(name: str, owner: str, **more: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{owner}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), key, nullable=False, index=True, **more)


def _all(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def upgrade() -> None:
    op.add_column("tables", sa.Column("scores", sa.Text, nullable=False, server_default=""))
    _drivers()
    _clubs()
    _seasons()


def _drivers() -> None:
    op.create_table(
        "drivers",
        _id(),
        sa.Column("secret", sa.String(64), nullable=False, unique=True),
        *_all(sa.Text, "name", "alerts", "zone"),
        *_all(sa.Integer, "colour"),
        *_all(sa.Float, "created"),
    )
    browser = sa.Column("browser", sa.String(64), primary_key=True)
    op.create_table("sign_ins", browser, _of("driver_id", "drivers"))
    op.create_table(
        "outbox",
        _id(),
        *_all(sa.String(32), "secret"),
        *_all(sa.Text, "subject", "text", "path"),
        *_all(sa.Float, "expires", "held_until"),
        *_all(sa.String(16), "claim"),
        *_all(sa.Integer, "failures"),
    )


def _clubs() -> None:
    op.create_table(
        "clubs",
        _id(),
        *_all(sa.Text, "name", "invitation"),
        *_all(sa.Float, "created"),
        *_all(sa.Boolean, "published"),
    )
    op.create_table(
        "members",
        _id(),
        _of("club_id", "clubs"),
        *_all(sa.String(32), "driver_id"),
        *_all(sa.Text, "name", "feed", "team"),
        *_all(sa.Integer, "colour"),
        *_all(sa.Float, "joined"),
        *_all(sa.Float, "left", nullable=True),
        *_all(sa.Boolean, "organiser"),
        sa.Index("ix_members_driver_id", "driver_id", "club_id", unique=True),
    )
    op.create_table(
        "notices",
        _id(),
        _of("club_id", "clubs"),
        *_all(sa.Float, "at"),
        *_all(sa.Text, "kind", "by_id", "member_id", "detail"),
    )
    op.create_table(
        "open_tables",
        _of("club_id", "clubs", primary_key=True),
        _of("table_id", "tables", primary_key=True),
    )


def _seasons() -> None:
    op.create_table(
        "seasons",
        _id(),
        _of("club_id", "clubs"),
        *_all(sa.Text, "name", "zone", "scoring"),
        *_all(sa.Float, "created"),
    )
    op.create_table(
        "rounds",
        _id(),
        _of("season_id", "seasons"),
        _of("club_id", "clubs"),
        *_all(sa.Text, "name", "game", "course", "phase", "stages", "format"),
        *_all(sa.Float, "opens", "closes", "planned"),
        *_all(sa.Boolean, "reminded", "cancelled"),
        sa.Column("wake", sa.Float, index=True),
    )
    op.create_table("grids", _of("round_id", "rounds", primary_key=True), *_all(sa.Text, "record"))
    table = sa.ForeignKey("tables.id", ondelete="SET NULL")
    op.create_table(
        "drives",
        _of("round_id", "rounds", primary_key=True),
        _of("member_id", "members", primary_key=True),
        sa.Column("final", sa.Boolean, primary_key=True),
        sa.Column("table_id", sa.String(32), table, index=True),
        *_all(sa.Text, "source", "team", "out", "estimate"),
        *_all(sa.Float, "at"),
        *_all(sa.Integer, "seat", "heat"),
        *_all(sa.Boolean, "withdrawn"),
        *_all(sa.Text, "times", nullable=True),
        *_all(sa.Integer, "place", nullable=True),
        *_all(sa.Float, "lost", "luck", nullable=True),
    )
    op.create_table(
        "corrections",
        _id(),
        _of("round_id", "rounds"),
        _of("member_id", "members"),
        *_all(sa.Text, "by_id", "kind", "reason", "detail"),
        *_all(sa.Float, "at", "amount"),
        *_all(sa.Boolean, "final"),
    )
