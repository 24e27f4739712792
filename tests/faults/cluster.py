"""A PostgreSQL of the test's own, which it is free to stop."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.live import free_port
from tests.support.needs import missing, not_quick


class Cluster:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.url = f"postgresql://parcellus@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments, check=True):
        # PostgreSQL refuses to run as root.
        user = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        command = [self.programs / program, "-D", self.folder, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=90, **user)
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def start(self):
        self.run("pg_ctl", "-l", self.folder / "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder}", "start")

    def stop(self, mode):
        """`fast` says goodbye to each client. `immediate` is a crash, and the next start replays the journal."""
        self.run("pg_ctl", "-m", mode, "stop")

    def ask(self, sql):
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return [row[0] for row in cursor] if cursor.description else None


@contextmanager
def own_postgres():
    not_quick()
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not (initdb := shutil.which("initdb") or (debian and debian[-1])):
        missing("PostgreSQL's initdb, on PATH or in /usr/lib/postgresql")
    # Not under pytest's folder, which the user postgres may not enter.
    with tempfile.TemporaryDirectory(prefix="parcellus-faults.", dir="/tmp") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(Path(initdb).resolve().parent, Path(folder))
        cluster.run("initdb", "-U", "parcellus", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.run("pg_ctl", "-m", "immediate", "stop", check=False)
