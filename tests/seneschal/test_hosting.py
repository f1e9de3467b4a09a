"""What a server does with bad settings, bad luck and bad connections."""

import logging
import re
import runpy
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test import RequestFactory

from campaign import limits
from seneschal.logs import Discreet
from seneschal.settings.environment import env
from tests.databases import sql, sqlite_only
from tests.seneschal.proxy import PAGE
from tests.seneschal.visitor import PASSWORD, Visitor
from tests.server import Server


@pytest.fixture
def settings_from(monkeypatch):
    def read(topic, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(sys.modules[f"seneschal.settings.{topic}"].__file__)

    return read


def test_the_public_url_is_taken_as_a_browser_would_write_it(settings_from):
    secure = settings_from("hosts", SENESCHAL_URL="HTTPS://Table.Example.org:443/")
    assert secure["CSRF_TRUSTED_ORIGINS"] == ["https://table.example.org"]
    assert "table.example.org" in secure["ALLOWED_HOSTS"]
    plain = settings_from("hosts", SENESCHAL_URL="http://hall.local:8080")
    assert plain["PUBLIC_URL"] == "http://hall.local:8080"
    assert "SESSION_COOKIE_SECURE" not in plain


@pytest.mark.parametrize(
    ("topic", "name", "value"),
    [
        ("hosts", "SENESCHAL_URL", "table.example.org"),
        ("hosts", "SENESCHAL_URL", "https://example.org/table"),
        ("hosts", "SENESCHAL_PROXIES", "*"),
        ("environment", "SENESCHAL_DAILY_BACKUPS", "enabled"),
        ("environment", "SENESCHAL_WRITES_A_MINUTE", "lots"),
        ("keys", "SENESCHAL_SECRET_KEY", "excalibur"),
        ("databases", "DATABASE_URL", "mysql://gwen:excalibur@localhost/table"),
        ("databases", "DATABASE_URL", "postgres://gwen:excalibur@localhost"),
        ("databases", "DATABASE_URL", "postgres://gwen:excalibur/2@localhost/table"),
    ],
)
def test_a_bad_setting_is_named_and_its_secret_is_not(settings_from, topic, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name}") as refusal:
        settings_from(topic, **{name: value})
    assert "excalibur" not in str(refusal.value)


def test_a_lock_is_waited_for_less_long_than_a_page_waits(settings_from):
    base = (PAGE.parents[1] / "templates/base.html").read_text(encoding="utf-8")
    sqlite, postgresql = (
        settings_from("databases", DATABASE_URL=url)["DATABASES"]["default"]["OPTIONS"]
        for url in ("", "postgres://gwen@localhost/table?options=-c%20search_path%3Dhall")
    )
    assert sqlite["timeout"] * 1000 < int(re.search(r'"timeout": (\d+)', base)[1])
    assert postgresql["options"] == f"-c lock_timeout={sqlite['timeout']}s -c search_path=hall"


@sqlite_only
def test_a_commit_waits_for_the_disk(db):
    with connection.cursor() as cursor:
        asked = [
            cursor.execute(f"PRAGMA {each}").fetchone() for each in ("synchronous", "fullfsync")
        ]
    assert asked == [(2,), (1,)]


def test_every_setting_is_on_the_hosting_page():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in env.scheme if f"| `{name}` |" not in page] == []


def test_an_error_is_logged_with_its_names_and_without_its_secrets(settings):
    settings.SECRET_KEY = "the key, in words"
    request = RequestFactory().post("/", {"new_password1": PASSWORD})
    typed = request.POST["new_password1"]
    text = (
        f"TransactionManagementError in a_removed_seat_has_no_account: {typed}"
        "; the key, in words; /reset/Zk3_x9QmT-41bWc8LrVa0PeN/\nLINE 1: ...key = 'q8zk3x9"
    )
    assert Discreet().format(logging.makeLogRecord({"msg": text, "request": request})) == (
        "TransactionManagementError in a_removed_seat_has_no_account: [hidden]"
        "; [hidden]; /reset/[hidden]/\nLINE 1: [hidden]"
    )


def test_a_cookie_that_postgresql_would_refuse_is_no_sign_in(client, settings, db):
    cookie = f'{settings.SESSION_COOKIE_NAME}="abcdefgh\\000"'
    assert client.get("/", headers={"Cookie": cookie}).status_code == 302


def test_a_bad_night(tmp_path):
    with Server(tmp_path / "data") as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        # The first start has migrated under the same lock that it must go on holding.
        assert "Another Seneschal is running" in server.run("--port", "0").stderr
        gm, link = Visitor(server), server.link("Create the owner's account")
        table = gm.found_a_campaign(link)
        player = gm.bring_a_player(table, "Perrin")
        _someone_who_never_reads_is_cut_off_and_delays_nobody(server, gm, player, table)
        _no_proxy_is_believed(server)
        _only_utf8_is_read(gm)
        assert server.errors.read_text() == ""

        ((invitation,),) = sql(server.data, "SELECT token FROM campaign_invitation")
        for name in ("campaign_invitation", "seneschal_signinlink"):
            sql(server.data, f"ALTER TABLE {name} RENAME TO lost_{name}")
        for path in (f"/join/{invitation}/", urlsplit(link).path):
            failed = gm.post(path, password1=PASSWORD)
            assert (failed.status, "<h1>Something went wrong</h1>" in failed.text) == (500, True)
        assert gm.get("/health/").status == 200
        sql(server.data, "ALTER TABLE campaign_campaign RENAME TO lost")
        assert gm.get("/health/").status == 503
        server.process.terminate()
        log = server.process.stdout.read() + server.errors.read_text()

    assert "Internal Server Error: /join/[hidden]/\nTraceback" in log
    secrets = [invitation, link.split("/")[-2], PASSWORD, (server.data / "secret-key").read_text()]
    secrets += [cookie.value for cookie in gm.cookies.values()]
    assert [secret for secret in secrets if secret in log] == []


def _someone_who_never_reads_is_cut_off_and_delays_nobody(server, gm, player, table):
    with socket.socket() as deaf, gm.watch(table) as stream:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        asking = (
            f"GET {table}stream/ HTTP/1.1\r\nHost: localhost\r\nCookie: {player.cookie}\r\n\r\n"
        )
        deaf.sendall(asking.encode())
        assert ["Gwen", "Perrin"] in (data for name, data in stream if name == "here")
        for number in range(200):
            gm.post(f"{table}dice/", dice="d6", purpose=f"Throw {number} ".ljust(limits.NOTE, "'"))
            here = None
            for name, data in stream:
                if name == "entries":
                    assert f"Throw {number} " in data["cards"][0]
                    break
                here = data
            if here == ["Gwen"]:
                break
        else:
            assert stream.next("here") == ["Gwen"]
        # The server has let go, so what it had sent comes to an end.
        deaf.settimeout(20)
        with deaf.makefile("rb") as unread:
            assert f"Throw {number} ".encode() not in unread.read()


def _no_proxy_is_believed(server):
    claims = ({"X-Forwarded-For": f"127.0.1.{n}"} for n in range(limits.WRONG_LINKS + 1))
    assert [Visitor(server).get("/join/wrong/", **claim).status for claim in claims][-1] == 429


def _only_utf8_is_read(visitor):
    def answer_to(charset):
        return visitor.get("/health/?a=b", **{"Content-Type": f"text/plain; {charset}"}).status

    assert answer_to("charset=UTF8") == 200
    # The first can spell a lone surrogate, and Django fails on the others.
    for charset in ("charset=utf-7", "charset=rot13", "charset*=x''%41", "charset*=utf-8''%00"):
        assert answer_to(charset) == 400
