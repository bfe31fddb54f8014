"""What a first start leaves behind, made once and copied. Migrating, seeding and collecting are most of a start."""

import os
import shutil
from functools import cache

from tests.support.servers import Server
from umfsite.folders import locked


def copy_into(server, runs_folder, with_database):
    """Gives a server the static files, and perhaps the SQLite file. The run's workers share the originals."""
    source = runs_folder / "first-start"
    with locked(runs_folder / "first-start.lock"):
        if not source.exists():
            _start_once(runs_folder / "first-start-draft").rename(source)
    shutil.copytree(source / "static", server.data / "static", copy_function=os.link)
    shutil.copy(source / "static.stamp", server.data)
    for file in source.glob("umf.sqlite3*") if with_database else ():
        shutil.copy(file, server.data)


@cache
def template_in(cluster):
    """The name of a database on this PostgreSQL to copy others from."""
    url = cluster.new_database()
    _start_once(cluster.folder / "first-start", DATABASE_URL=url)
    return url.rpartition("/")[2]


def _start_once(folder, **variables):
    with Server(folder, **variables).start() as server:
        assert server.stop() == 0, server.log
    return server.data
