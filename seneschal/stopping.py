"""Ctrl-C and a service manager's SIGTERM, noted for the server to act on.

Not as a KeyboardInterrupt, which Python drops if it lands in a finaliser, as it can in any import.
"""

import signal


class Stop:
    is_asked = False

    def listen(self) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, self._note)

    def _note(self, *signalled: object) -> None:
        self.is_asked = True


stop = Stop()
