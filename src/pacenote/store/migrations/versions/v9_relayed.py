"""The desk's note of the orders that came by post moves into the referee's papers."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    noted = sa.text("""SELECT id, sitting FROM tables WHERE sitting LIKE '%"relayed"%'""")
    update = sa.text("UPDATE tables SET sitting = :meta WHERE id = :id")
    for table_id, text in op.get_bind().execute(noted).all():
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # A damaged row.
            meta = json.loads(text)
            papers = json.loads(meta.get("papers") or "{}") | {"relayed": meta.pop("relayed")}
            meta["papers"] = json.dumps(papers)
            op.execute(update.bindparams(id=table_id, meta=json.dumps(meta)))
