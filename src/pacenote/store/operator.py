"""The operator's link, which every process shares, and the browsers that have opened it."""

import secrets
from contextlib import suppress

from sqlalchemy import Engine, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.store.schema import operator_browsers, operator_link

_HOLDS = select(operator_link.c.id).where(
    operator_browsers.c.browser == bindparam("browser"),
    operator_browsers.c.link == operator_link.c.link,
)


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


class Operator:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def link(self) -> str:
        """Its secret, which is made when it is first asked for."""
        while True:
            with self._reader.connect() as connection:
                if secret := connection.scalar(select(operator_link.c.link)):
                    return str(secret)
            with suppress(IntegrityError), self._writer.begin() as connection:
                connection.execute(insert(operator_link).values(id=1, link=_new_secret()))

    def replace_link(self) -> None:
        with self._writer.begin() as connection:
            connection.execute(update(operator_link).values(link=_new_secret()))
            connection.execute(delete(operator_browsers))

    def remember(self, browser: str, link: str) -> None:
        with suppress(IntegrityError), self._writer.begin() as connection:
            connection.execute(insert(operator_browsers).values(browser=browser, link=link))

    def forget(self, browser: str) -> None:
        with self._writer.begin() as connection:
            mine = operator_browsers.c.browser == browser
            connection.execute(delete(operator_browsers).where(mine))

    def held_by(self, browser: str) -> bool:
        with self._reader.connect() as connection:
            return connection.scalar(_HOLDS, {"browser": browser}) is not None
