"""Several processes on one port, kept going by a parent that answers no requests itself.

uvicorn's own supervisor can't run our server class, and its workers outlive a killed parent.
"""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from multiprocessing.process import BaseProcess

import django
from django.utils.module_loading import import_string

from seneschal.stopping import stop

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.1
PAUSE_SECONDS = 1
"""Before a worker is replaced, so that one that can't start doesn't take a whole core."""
STOPPING_SECONDS = 10


def supervise(listener: socket.socket, count: int) -> None:
    """Keep this many workers running, until a stop is asked for."""
    workers: list[BaseProcess] = []
    try:
        while not stop.is_asked:
            while len(workers) < count:
                workers.append(_start(listener))
            time.sleep(LOOK_SECONDS)
            for worker in [each for each in workers if not (each.is_alive() or stop.is_asked)]:
                logger.error("A worker ended with code %s, and is replaced.", worker.exitcode)
                workers.remove(worker)
                time.sleep(PAUSE_SECONDS)
    finally:
        _stop(workers)


def _start(listener: socket.socket) -> BaseProcess:
    # Not forked, since neither the parent's threads nor its hold on SQLite would survive that.
    spawning = multiprocessing.get_context("spawn")
    worker = spawning.Process(target=_work, args=[listener], daemon=True)
    worker.start()
    return worker


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + STOPPING_SECONDS
    for worker in workers:
        worker.join(max(deadline - time.monotonic(), 0))
        worker.kill()


def _work(listener: socket.socket) -> None:
    # A terminal sends Ctrl-C to every process, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    # By name, because it imports models, and those can't be imported until Django is set up.
    import_string("seneschal.server.serve_django")(listener, alone=False)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
