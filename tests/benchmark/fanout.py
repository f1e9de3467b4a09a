"""Real streams, and the moment at which a roll reached each."""

import socket
import struct
import time

from tests.benchmark.client import WrongAnswer

SO_TIMESTAMP = 29
"""Linux's option to note when each packet arrives. Python has no name for it."""
TIMEVAL = struct.Struct("ll")
PAUSE = 0.05


class Viewers:
    """The kernel notes the arrivals, so this process sleeps while the server sends."""

    def __init__(self, browsers, path, count):
        self.streams = []
        for place in range(count):
            browser = browsers[place % len(browsers)]
            self.streams.append(stream := browser.connect())
            stream.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
            stream.sendall(browser.message(f"{path}?browser={place}"))
            _arrival(stream, b"event: ready")
        # Everyone is told who has come, and that is not what is being timed.
        for stream in self.streams:
            _arrival(stream, b"event: here")

    def close(self):
        for stream in self.streams:
            stream.close()

    def seconds_to_see(self, roll):
        start = time.time()
        roll()
        time.sleep(PAUSE)
        return max(_arrival(stream, b"event: entries") for stream in self.streams) - start


def _arrival(stream, event):
    """Read to the end of an event, and give the time at which that arrived."""
    received = b""
    while b"\n\n" not in received.partition(event)[2]:
        data, notes, _, _ = stream.recvmsg(65536, socket.CMSG_SPACE(TIMEVAL.size))
        if not data:
            raise WrongAnswer(f"A stream ended before {event}: {received}")
        received += data
    if not notes:
        # The kernel starts noting a moment after it is first asked to.
        return time.time()
    seconds, microseconds = TIMEVAL.unpack(notes[0][2])
    return seconds + microseconds / 1e6
