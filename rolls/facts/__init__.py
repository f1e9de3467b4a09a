"""The kinds of entry that play leaves in the log. Importing them registers them."""

from rolls.facts import adventures, calls, fights, rolls, table, wounds

__all__ = ["adventures", "calls", "fights", "rolls", "table", "wounds"]
