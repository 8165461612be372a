"""A throwaway PostgreSQL cluster, which listens only on a socket in its own private folder."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from run import postgres_programs

PASSWORD = "open-sesame"


class Cluster:
    def __init__(self, folder):
        self.folder, self._programs = folder, postgres_programs()
        assert self._programs, "PostgreSQL is missing. `python run.py test --all` installs it."
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (folder, folder / "password"):
                shutil.chown(path, self._user)
        settings = "--auth=scram-sha-256 --pwfile=password --encoding=UTF8 --locale=C --no-sync"
        self._run("initdb", "--username=pacenote", *settings.split())

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    def start(self):
        options = f"-c listen_addresses= -c fsync=off -p 5432 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def url(self, name):
        return f"postgresql://pacenote:{PASSWORD}@/{name}?host={self.folder}&port=5432"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """A schema, in truth, since a database is hundreds of files."""
        name = f"races_{secrets.token_hex(6)}"
        self.execute(f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}&options=-csearch_path%3D{name}"


@contextmanager
def running_cluster():
    # Not under pytest's folder, which is closed to `nobody` and too long a name for a socket.
    with tempfile.TemporaryDirectory(prefix="pacenote-pg-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
