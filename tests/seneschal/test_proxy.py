"""The hosting page's configurations, tried as they are written."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit
from zipfile import ZIP_STORED

import pytest

from campaign import limits
from tests.chronicle.archives import files_in, zipped
from tests.seneschal.proxy import NGINX, Proxy, Traveller, documented
from tests.seneschal.visitor import Visitor
from tests.server import Server, run

SERVICE = dict(line.split("=") for line in documented("env").split())


def needs(program, found):
    return pytest.mark.skipif(not (found or os.environ.get("CI")), reason=f"It needs {program}.")


@needs("nginx", NGINX)
def test_an_evening_through_the_proxy(tmp_path):
    proxy = Proxy(tmp_path)
    variables = {"SENESCHAL_URL": proxy.url, "SENESCHAL_PROXIES": SERVICE["SENESCHAL_PROXIES"]}
    with Server(tmp_path / "data", **variables) as server, proxy.in_front_of(server):
        link, gm = server.link("Create the owner's account"), Traveller(proxy)
        assert link.startswith(f"{proxy.url}/")
        table = gm.found_a_campaign(link)
        assert [bool(cookie["secure"]) for cookie in gm.cookies.values()] == [True] * len(
            gm.cookies
        )
        assert "max-age=31536000" in gm.get(table).headers["Strict-Transport-Security"]

        with gm.watch(table) as stream:
            stream.next("here")
            gm.post(f"{table}dice/", dice="d6", purpose="Over the wall")
            assert "Over the wall" in stream.next("entries")["cards"][0]

        _only_the_public_url_is_answered(gm, server, proxy, table)
        _a_large_archive_goes_out_and_comes_back(gm, table)
        _each_visitor_has_their_own_address(server, proxy)
    assert urlsplit(link).path not in proxy.log.read_text()


def _only_the_public_url_is_answered(gm, server, proxy, table):
    token = {"X-CSRFToken": gm.cookies["csrftoken"].value}
    assert gm.open("POST", f"{table}read/", **token).status == 204
    assert gm.open("POST", f"{table}read/", Origin="https://other.invalid", **token).status == 403
    assert gm.get("/", Host="other.invalid").status == 400
    plain = Visitor(SimpleNamespace(port=proxy.plain_port)).get("/new/", Host="localhost")
    assert plain.headers["Location"] == "https://localhost/new/"
    let_through = Visitor(server).get("/new/", **{"X-Forwarded-Proto": "http"})
    assert let_through.headers["Location"] == f"{proxy.url}/new/"
    assert Visitor(server).get("/health/").text == "ok\n"


def _a_large_archive_goes_out_and_comes_back(gm, table):
    token = {"X-CSRFToken": gm.cookies["csrftoken"].value}
    with gm.open("POST", f"{table}export/", **token) as response:
        files = files_in(response.read())
    archive = zipped(files | {"ballast": bytes(limits.REQUEST_BYTES + 1_000_000)}, ZIP_STORED)
    part = b'--cut\r\nContent-Disposition: form-data; name="archive"; filename="a.zip"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    with gm.open("POST", "/import/", part + archive + b"\r\n--cut--", **kind, **token) as response:
        assert "Salisbury" in gm.get(response.headers["Location"]).text
        assert not response.headers["Location"].startswith(table)


def _each_visitor_has_their_own_address(server, proxy):
    def guess(visitor, claiming):
        return visitor.get("/join/wrong/", **{"X-Forwarded-For": claiming}).status

    guesser = Traveller(proxy, address="127.0.0.2")
    tries = [guess(guesser, f"127.0.1.{n}") for n in range(limits.WRONG_LINKS + 1)]
    assert tries == [403] * limits.WRONG_LINKS + [429]
    assert guess(Traveller(proxy, address="127.0.0.3"), "127.0.0.2") == 403
    # Going round the proxy, whose address alone is believed.
    assert guess(Visitor(server, address="127.0.0.2"), "127.0.0.4") == 429


def test_the_public_url_alone_passes_djangos_deployment_check(tmp_path):
    url = SERVICE["SENESCHAL_URL"]
    result = run(tmp_path, "check", "--deploy", "--fail-level", "WARNING", SENESCHAL_URL=url)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("System check identified no issues")


@needs("systemd", shutil.which("systemd-analyze"))
def test_systemd_accepts_the_service(tmp_path):
    unit = documented("systemd").replace("/opt/seneschal/bin/seneschal", sys.executable)
    (path := tmp_path / "seneschal.service").write_text(unit)
    result = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (result.returncode, "seneschal.service" in result.stderr) == (0, False)
