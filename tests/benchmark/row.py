"""One line of the benchmark: a named address, who asks for it, and what they send.

Any argument or form value can be a function of the world. It is called before each request, off
the clock, so it can set the scene: make the roll that is to be undone, say.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.urls import reverse


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    args: tuple
    kind: str
    send: dict | Callable | None = None
    """An action's form, or the query string of anything else."""
    by: str = "gm"
    """"gm", "player", or "guest", who has no seat."""
    note: str = ""
    given: Callable | None = None
    """Sets the scene, before the arguments are worked out."""
    status: int = 200
    htmx: bool = True
    in_campaign: bool = True
    aside: bool = False
    """Left out of `slowest_page`, as imports, exports, passwords and whole-party winter are."""

    @property
    def label(self):
        return f"{self.name} {self.kind}" + (f" ({self.note})" if self.note else "")

    def request(self, world):
        """Set the scene, and give the arguments for `Browser.ask`."""

        def now(value):
            return value(world) if callable(value) else value

        now(self.given)
        args = [world.id] * self.in_campaign + [now(each) for each in self.args]
        sent = {name: now(value) for name, value in (now(self.send) or {}).items()}
        posts = self.kind == "action"
        return {
            "path": reverse(self.name, args=args, query=None if posts else sent),
            "form": sent if posts else None,
            "htmx": self.htmx,
            "status": self.status,
        }


def _row(name, *args, **details):
    return Row(name, args, **details)


page = partial(_row, kind="page", htmx=False)
panel = partial(_row, kind="panel")
action = partial(_row, kind="action")
