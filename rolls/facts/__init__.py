"""The kinds of entry that play leaves in the log. Importing them registers them."""

from rolls.facts import adventures, calls, rolls, table

__all__ = ["adventures", "calls", "rolls", "table"]
