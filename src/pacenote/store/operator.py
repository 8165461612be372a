"""The operator's link, which every process shares, and the browsers that have opened it."""

import secrets
from contextlib import suppress

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.store.repository import Repository
from pacenote.store.schema import operator_browsers, operator_link

_HOLDS = select(operator_link.c.id).where(
    operator_browsers.c.browser == bindparam("browser"),
    operator_browsers.c.link == operator_link.c.link,
)


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


class Operator(Repository):
    def link(self) -> str:
        """Return its secret, which is made when it is first asked for."""
        while not (secret := self._db.scalar(select(operator_link.c.link))):
            with suppress(IntegrityError):
                self._db.write(insert(operator_link).values(id=1, link=_new_secret()))
        return str(secret)

    def replace_link(self) -> None:
        self._db.write(update(operator_link).values(link=_new_secret()), delete(operator_browsers))

    def remember(self, browser: str, link: str) -> None:
        with suppress(IntegrityError):
            self._db.write(insert(operator_browsers).values(browser=browser, link=link))

    def forget(self, browser: str) -> None:
        self._db.write(delete(operator_browsers).where(operator_browsers.c.browser == browser))

    def held_by(self, browser: str) -> bool:
        return self._db.first(_HOLDS, browser=browser) is not None
