"""A data folder with the scene in it, and the GM who plays there through a real server."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count
from zipfile import ZipFile

from tests.backups.scene import FAILURE
from tests.databases import sql
from tests.seneschal.visitor import Visitor
from tests.server import environment


def script(data, code, **variables):
    """The command that runs Python with Django set up on this data, and its environment."""
    start = f"import django; django.setup()\n{code}"
    settings = {"DJANGO_SETTINGS_MODULE": "seneschal.settings.base"}
    return {"args": [sys.executable, "-c", start], "env": environment(data) | settings | variables}


def run_script(data, code, **variables):
    asked = script(data, code, **variables)
    return subprocess.run(**asked, capture_output=True, text=True, timeout=120, check=False)


def one(data, statement):
    ((value,),) = sql(data, statement)
    return value


def entries(data):
    return one(data, "SELECT count(*) FROM campaign_entry")


def shelved(data, pattern="*"):
    return sorted((data / "backups").glob(pattern))


class Gwen:
    """Each request that she prepares has a key of its own, and can be sent any number of times."""

    def __init__(self, server, scene):
        self.scene, self._keys = scene, count()
        self.visitor = Visitor(server, scene["link"])

    def roll(self):
        knight = self.scene["rich"]["knight"]
        return self._request("rich", f"people/{knight}/roll/", stat="Sword", faces=FAILURE)

    def spend(self, number, table="rich"):
        return self._request(table, f"log/{number}/spend/", outcome="success", passion="Honor")

    def close_winter(self):
        board = self.visitor.get(f"/c/{self.scene['snowy']['id']}/winter/485/").text
        shown = re.search(r'name="shown" value="(\w+)"', board)[1]
        return self._request("snowy", "winter/485/close/", shown=shown)

    def reopen_winter(self):
        return self._request("snowy", "winter/485/reopen/")

    def _request(self, table, path, **asked):
        asked["key"] = next(self._keys)
        return lambda: self.visitor.post(f"/c/{self.scene[table]['id']}/{path}", **asked)


def number_of(response):
    assert response.status == 302, response.text
    return int(re.search(r"/log/(\d+)/", response.headers["Location"])[1])


def soon(look):
    """What `look` finds, once a thread of the server's has got to it."""
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def make_newer(data):
    """Leave the marks of a later release."""
    sql(data, "CREATE TABLE campaign_tournament (id integer)")
    sql(
        data,
        "INSERT INTO django_migrations (app, name, applied) "
        "VALUES ('campaign', '9999_tournaments', '2040-01-01 00:00:00')",
    )


def contents(backup, scratch):
    """Every row in a backup, and where each table's ids have got to."""
    path = ZipFile(backup).extract("seneschal.sqlite3", scratch)
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = _comparable
        schema = database.execute("SELECT type, name FROM sqlite_schema").fetchall()
        found = {
            name: Counter(map(repr, database.execute(f"SELECT * FROM {name}{_ONLY.get(name, '')}")))
            for name in (each["name"] for each in schema if each["type"] == "table")
        }
    del found["django_migrations"]
    indexes = {each["name"] for each in schema if each["type"] == "index"}
    return found | {"indexes": {name for name in indexes if not name.startswith("sqlite_")}}


_ONLY = {"sqlite_sequence": " WHERE seq > 0 AND name != 'django_migrations'"}


def _comparable(cursor, row):
    """PostgreSQL keeps a JSON object's keys in an order of its own."""
    values = (
        json.dumps(json.loads(each), sort_keys=True) if str(each)[:2] in ('{"', "[{") else each
        for each in row
    )
    return dict(sorted(zip((column[0] for column in cursor.description), values, strict=True)))
