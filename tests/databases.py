"""Most tests have a SQLite database of their own, which need not outlast them."""

from functools import cache, partial

from pacenote.store import sqlite, upgrade


class SharedStatements(dict):
    """SQLAlchemy begins each key with an engine's own dialect, but SQLite's are all alike."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


def _never_wait_for_the_disk(connection):
    connection.execute("PRAGMA synchronous=OFF")


_QUICK = {
    (sqlite, "create_engine"): partial(
        sqlite.create_engine, execution_options={"compiled_cache": SharedStatements()}
    ),
    (sqlite, "outlast_power_cuts"): _never_wait_for_the_disk,
    (upgrade, "schemas"): cache(upgrade.schemas),
}
_REAL = {(module, name): getattr(module, name) for module, name in _QUICK}


def make_disposable(disposable):
    """Have databases opened the quick way from now on, or else exactly as the product does."""
    for (module, name), value in (_QUICK if disposable else _REAL).items():
        setattr(module, name, value)
