import os
import shutil
import uuid
from pathlib import Path

import psycopg

from tests.services.process import Service, program


def server_programs():
    """Debian keeps these off the PATH, in a folder for each version."""
    debian = Path("/usr/lib/postgresql").glob("*/bin")
    newest_first = sorted(debian, key=lambda folder: -float(folder.parent.name))
    path = os.pathsep.join([*map(str, newest_first), *os.get_exec_path()])
    return Path(program("initdb", path=path)).resolve().parent


class Postgres(Service):
    def __init__(self, durable=False):
        """Only a power cut or a benchmark can tell whether it waits for the disk."""
        super().__init__()
        self.fsync = "on" if durable else "off"

    def url(self, database="postgres"):
        return f"postgres://carrom@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def launch(self):
        programs = server_programs()
        cluster = self.folder / "cluster"
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        if not cluster.exists():
            flags = ["--username=carrom", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            self.spawn([programs / "initdb", *flags, "--no-sync", cluster], **options).wait()
        flags = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={self.fsync}"]
        return self.spawn([programs / "postgres", "-D", cluster, *flags], **options)

    def is_ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True
