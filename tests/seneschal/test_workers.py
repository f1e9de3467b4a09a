"""Several real processes on one database."""

import signal
import time
from contextlib import contextmanager, suppress

import psutil

from tests.databases import CLUSTER, sql, url_for
from tests.seneschal.visitor import Visitor
from tests.server import Server

KEY = "$" + "a shared key, " * 4


def workers_of(server):
    """Python starts one more child, to tidy up after the others."""
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * ("--multiprocessing-fork" in child.cmdline())
    return found


def eventually(check):
    deadline = time.monotonic() + 30
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def all_gone(processes):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(is_gone, processes))


@contextmanager
def paused(worker):
    """Meanwhile every new connection goes to the other one."""
    worker.suspend()
    try:
        eventually(lambda: worker.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        worker.resume()


def two_workers(server):
    return eventually(lambda: len(found := workers_of(server)) == 2 and found)


def test_two_workers_are_one_table(tmp_path):
    with Server(tmp_path / "data", "--workers", "2", SENESCHAL_SECRET_KEY=KEY) as server:
        first, second = two_workers(server)
        gm = Visitor(server)
        table = gm.found_a_campaign(server.link("Create the owner's account"))
        player = gm.bring_a_player(table, "Perrin")

        with paused(second):
            stream = player.watch(table)
        with stream:
            with paused(first):
                gm.post(f"{table}dice/", dice="d6", purpose="From afar")
                screen = gm.watch(table)
            assert "From afar" in stream.next("entries")["cards"][0]
            with screen:
                for each in (stream, screen):
                    assert ["Gwen", "Perrin"] in (data for name, data in each if name == "here")
            assert ["Perrin"] in (data for name, data in stream if name == "here")
            if CLUSTER:
                _play_goes_on_after_the_database_hangs_up(server, gm, stream, table)
                _another_machine_knows_the_same_people(server, gm, stream, table)

        first.kill()
        eventually(lambda: set(workers_of(server)) - {first, second})
        with paused(second):
            assert gm.get(table).status == 200
        children = psutil.Process(server.process.pid).children()

        with player.watch(table):
            server.stop(signal.SIGTERM)
        assert server.process.returncode == 0
        assert eventually(lambda: all_gone(children))
    assert server.errors.read_text().count("A worker ended with code -9, and is replaced.") == 1


def _play_goes_on_after_the_database_hangs_up(server, gm, stream, table):
    sql(
        server.data,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    assert gm.post(f"{table}dice/", dice="d6", purpose="Once more").status == 302
    assert "Once more" in stream.next("entries")["cards"][0]


def _another_machine_knows_the_same_people(server, gm, stream, table):
    shared = server.variables | {"DATABASE_URL": url_for(server.data)}
    with Server(server.data.with_name("elsewhere"), **shared) as elsewhere:
        abroad = Visitor(elsewhere)
        abroad.cookies = gm.cookies
        abroad.post(f"{table}dice/", dice="d6", purpose="From abroad")
    assert "From abroad" in stream.next("entries")["cards"][0]


def test_no_worker_outlives_ctrl_c_or_a_killed_parent(tmp_path):
    with Server(tmp_path / "data", "--workers", "2") as server:
        workers = two_workers(server)
        for worker in workers:
            with paused(worker):
                assert Visitor(server).get("/health/").status == 200
        # A terminal sends it to them all.
        for worker in workers:
            worker.send_signal(signal.SIGINT)
        server.stop(signal.SIGINT)
        assert (server.process.returncode, all_gone(workers)) == (0, True)
        assert server.errors.read_text() == ""

        workers = two_workers(server.start())
        server.stop(signal.SIGKILL)
        assert eventually(lambda: all_gone(workers))
