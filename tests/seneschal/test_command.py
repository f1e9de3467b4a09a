"""The `seneschal` command, and the live table behind it. Starts are slow, so tests share them."""

import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from seneschal.network import lan_addresses
from tests.databases import sql
from tests.seneschal.visitor import Visitor
from tests.server import Server, environment, run

ROLL_ELSEWHERE = """
from campaign.journal import Actor
from campaign.models import Seat
from rolls.operations.rolling import throw_dice
from rulebook.dice import Dice
throw_dice(Actor(Seat.objects.filter(campaign={campaign}, role="gm")[0]), Dice(1), "From afar")
"""


def number_of(response):
    return int(re.search(r"/log/(\d+)/", response.headers["Location"])[1])


def cards_up_to(stream, last):
    """The numbers of the cards that a stream sends, until it has sent entry `last`."""
    numbers = []
    while last not in numbers:
        for card in stream.next("entries")["cards"]:
            numbers.append(int(re.search(r'data-number="(\d+)"', card)[1]))
    return numbers


def test_a_port_in_use_is_explained_before_any_data_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(tmp_path / "data", "--port", str(port))
    assert result.stderr == f"Port {port} is already in use. Pick another with --port.\n"
    assert (result.returncode, (tmp_path / "data").exists()) == (1, False)


def test_a_misspelt_setting_is_named(tmp_path):
    result = run(tmp_path, "audit", SENESCHAL_HOST="hall.local")
    assert result.returncode == 1
    assert result.stderr.startswith("There is no setting called SENESCHAL_HOST.")


@pytest.mark.skipif(not lan_addresses(), reason="This machine is on no network.")
def test_a_first_start_on_the_lan_prints_its_address_a_qr_code_and_the_owners_link(tmp_path):
    with Server(tmp_path / "data", "--lan") as server:
        link, visitor = urlsplit(server.link("Create the owner's account")), Visitor(server)
        assert link.netloc == f"{lan_addresses()[0]}:{server.port}"
        assert "█" in server.printed
        assert visitor.get(link.path, Host=link.netloc).status == 200
        assert visitor.get(link.path, Host="elsewhere.invalid").status == 400
        password = dict.fromkeys(["password1", "password2"], "a white hart at dusk")
        assert visitor.post(link.path, username="Gwen", **password).status == 302
        assert visitor.get(link.path).status == 403


def test_an_evening_at_the_demo(tmp_path):
    data = tmp_path / "data" / "demo"
    with Server(data.parent, "--demo", brand_new=True) as server:
        unused = server.link("Demo player")
        gm = Visitor(server, server.link("Demo GM"))
        table = gm.home
        styles = gm.get(re.search(r"/static/css/site\.\w+\.css", gm.html)[0]).text
        assert "@font-face" in styles
        assert "@import" not in styles
        assert Visitor(server).get(urlsplit(server.link("Demo GM")).path).status == 403
        seen = number_of(gm.post(f"{table}dice/", dice="d6"))
        missed = [number_of(gm.post(f"{table}dice/", dice="d6")) for _ in range(2)]

        # Ctrl-C ends an open stream properly, and doesn't wait for it.
        with gm.watch(table) as stream:
            stream.next("here")
            server.stop()
            assert "entries" not in dict(stream)
        assert server.process.returncode == 0

        server.start()
        assert Visitor(server).get(urlsplit(unused).path).status == 403
        player = Visitor(server, server.link("Demo player"))
        assert player.home.startswith(f"{table}people/")
        _nothing_is_missed_or_repeated(gm, player, table, seen, missed)
        _a_race_of_one_request_acts_once(gm, table)
        _another_process_is_heard(player, table, data)
        _further_tabs_poll(player, table)
        _a_removed_member_is_cut_off(gm, player, table, data)
        assert server.run("audit").stdout.startswith("Clean")
    assert server.errors.read_text() == ""
    # The demo made the folder that real campaigns will be kept in.
    files = [data.parent, *data.iterdir()] if os.name == "posix" else []
    assert [each for each in files if each.stat().st_mode & 0o077] == []

    sql(data, "UPDATE characters_character SET glory = glory + 1 WHERE id = 1")
    tampered = server.run("audit")
    assert (tampered.returncode, "character 1 has glory" in tampered.stdout) == (1, True)


def _nothing_is_missed_or_repeated(gm, player, table, seen, missed):
    with player.watch(table, after=seen) as stream, ThreadPoolExecutor(4) as threads:
        gm.post(f"{table}dice/", dice="d6", secret="on")
        rolls = threads.map(lambda _: gm.post(f"{table}dice/", dice="d6"), range(20))
        rolled = sorted(map(number_of, rolls))
        assert cards_up_to(stream, rolled[-1]) == missed + rolled


def _a_race_of_one_request_acts_once(gm, table):
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda _: gm.post(f"{table}dice/", dice="d6", key="k"), range(4))
        assert len(set(map(number_of, answers))) == 1


def _another_process_is_heard(player, table, data):
    script = ROLL_ELSEWHERE.format(campaign=table.split("/")[2])
    shell = [sys.executable, "-m", "django", "shell", "--settings=seneschal.settings.base", "-c"]
    with player.watch(table) as stream:
        subprocess.run([*shell, script], env=environment(data), check=True, capture_output=True)
        assert "From afar" in stream.next("entries")["cards"][0]


def _further_tabs_poll(player, table):
    tabs = []
    for _ in range(3):
        tabs.append(player.watch(table, browser="one"))
        tabs[-1].next("here")
    with tabs[0], tabs[1], tabs[2], player.watch(table, browser="one") as fourth:
        assert "poll" in dict(fourth)


def _a_removed_member_is_cut_off(gm, player, table, data):
    knight = player.home.split("/")[4]
    ((seat,),) = sql(data, f"SELECT seat_id FROM characters_character WHERE id = {knight}")
    with player.watch(table) as stream:
        gm.post(f"{table}seats/{seat}/remove/")
        gm.post(f"{table}dice/", dice="d6")
        assert dict(stream).keys() - {"ready", "here"} == {"reconnect"}
    assert player.get(f"{table}stream/").status == 404
