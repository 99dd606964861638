"""A PostgreSQL server of one's own, on loopback, for the tests and the soak."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

MISSING = "PostgreSQL is not installed; tools/get_postgres.sh says how to get it"


def find_programs() -> Path | None:
    """The folder with ``initdb``. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __enter__(self) -> Self:
        programs = find_programs()
        assert programs, MISSING
        self._programs, self._folder = programs, Path(tempfile.mkdtemp(prefix="postgres-"))
        self._options: dict[str, Any] = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._password = secrets.token_hex(8)
        (self._folder / "password").write_text(self._password)
        settings = (
            "--username=test --pwfile=password --auth=md5 --encoding=UTF8 --locale=C --no-sync"
        )
        subprocess.run(
            [programs / "initdb", "data", *settings.split()], check=True, **self._options
        )
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self._folder)

    def url(self, name: str) -> str:
        return f"postgresql://test:{self._password}@127.0.0.1:{self._port}/{name}"

    def new_database(self) -> str:
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := f'db{secrets.token_hex(4)}')}".encode())
        return self.url(name)

    def start(self) -> None:
        settings = f"-D data -h 127.0.0.1 -p {self._port} -c unix_socket_directories="
        self._process = subprocess.Popen(
            [self._programs / "postgres", *settings.split()],
            stderr=subprocess.DEVNULL,
            **self._options,
        )
        while self._process.poll() is None:
            with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
                return
            time.sleep(0.05)
        raise RuntimeError("PostgreSQL did not start")

    def kill(self) -> None:
        """As a crash does, with no chance to write anything."""
        parent = psutil.Process(self._process.pid)
        parent.suspend()
        for process in (*(children := parent.children()), parent):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)
