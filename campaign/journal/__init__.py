"""The sheet holds the present, and the journal holds how it came to be."""

from campaign.journal.act import Act, Actor, NothingToDo, operation

__all__ = ["Act", "Actor", "NothingToDo", "operation"]
