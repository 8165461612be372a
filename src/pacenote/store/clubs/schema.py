"""The SQL tables of drivers and clubs. The structs in `rows` say what their columns mean."""

from typing import Any

import msgspec
import sqlalchemy as sa

from pacenote.kit.stages import StageTime
from pacenote.store.clubs.rows import Format, Scoring, Was
from pacenote.store.schema import metadata


class Json(sa.TypeDecorator[Any]):
    """A typed value that is stored as text."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind, self._decode = kind, msgspec.json.Decoder(kind).decode

    def process_bind_param(self, value: Any, _: sa.Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def process_result_value(self, value: Any, _: sa.Dialect) -> Any:
        return None if value is None else self._decode(value)


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String(32), primary_key=True)


def _of(name: str, owner: str, **more: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{owner}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), key, nullable=False, index=True, **more)


def _all(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


drivers = sa.Table(
    "drivers",
    metadata,
    _id(),
    sa.Column("secret", sa.String(64), nullable=False, unique=True),
    *_all(sa.Text, "name", "alerts", "zone"),
    *_all(sa.Integer, "colour"),
    *_all(sa.Float, "created"),
)

sign_ins = sa.Table(
    "sign_ins",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    _of("driver_id", "drivers"),
)

clubs = sa.Table(
    "clubs",
    metadata,
    _id(),
    *_all(sa.Text, "name", "invitation"),
    *_all(sa.Float, "created"),
    *_all(sa.Boolean, "published"),
)

members = sa.Table(
    "members",
    metadata,
    _id(),
    _of("club_id", "clubs"),
    sa.Column("driver_id", sa.String(32), nullable=False),
    *_all(sa.Text, "name", "feed", "team"),
    *_all(sa.Integer, "colour"),
    *_all(sa.Float, "joined"),
    *_all(sa.Float, "left", nullable=True),
    *_all(sa.Boolean, "organiser"),
    sa.Index("ix_members_driver_id", "driver_id", "club_id", unique=True),
)

notices = sa.Table(
    "notices",
    metadata,
    _id(),
    _of("club_id", "clubs"),
    *_all(sa.Float, "at"),
    *_all(sa.Text, "kind", "by_id", "member_id", "detail"),
)

open_tables = sa.Table(
    "open_tables",
    metadata,
    _of("club_id", "clubs", primary_key=True),
    _of("table_id", "tables", primary_key=True),
)

seasons = sa.Table(
    "seasons",
    metadata,
    _id(),
    _of("club_id", "clubs"),
    *_all(sa.Text, "name", "zone"),
    *_all(Json(Scoring), "scoring"),
    *_all(sa.Float, "created"),
)

rounds = sa.Table(
    "rounds",
    metadata,
    _id(),
    _of("season_id", "seasons"),
    _of("club_id", "clubs"),
    *_all(sa.Text, "name", "game", "course", "phase"),
    *_all(Json(tuple[str, ...]), "stages"),
    *_all(Json(Format), "format"),
    *_all(sa.Float, "opens", "closes", "planned"),
    *_all(sa.Boolean, "reminded", "cancelled"),
    sa.Column("wake", sa.Float, index=True),
)

grids = sa.Table(
    "grids", metadata, _of("round_id", "rounds", primary_key=True), *_all(sa.Text, "record")
)

drives = sa.Table(
    "drives",
    metadata,
    _of("round_id", "rounds", primary_key=True),
    _of("member_id", "members", primary_key=True),
    sa.Column("final", sa.Boolean, primary_key=True),
    sa.Column(
        "table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="SET NULL"), index=True
    ),
    *_all(sa.Text, "source", "team", "out", "estimate"),
    *_all(sa.Float, "at"),
    *_all(sa.Integer, "seat", "heat"),
    *_all(sa.Boolean, "withdrawn"),
    *_all(Json(tuple[StageTime, ...]), "times", nullable=True),
    *_all(sa.Integer, "place", nullable=True),
    *_all(sa.Float, "lost", "luck", nullable=True),
)

corrections = sa.Table(
    "corrections",
    metadata,
    _id(),
    _of("round_id", "rounds"),
    _of("member_id", "members"),
    *_all(sa.Text, "by_id", "kind", "reason"),
    *_all(Json(Was), "was", nullable=True),
    *_all(sa.Float, "at", "amount"),
    *_all(sa.Boolean, "final"),
)
