"""How an operation tells the hub of a commit, without the journal depending on the hub."""

from collections.abc import Callable


class Bell:
    def __init__(self) -> None:
        self.listener: Callable[[int, int], None] | None = None

    def ring(self, campaign: int, last_entry: int) -> None:
        if self.listener:
            self.listener(campaign, last_entry)


bell = Bell()
