"""Wounds outside a round, and their healing."""

from campaign.facts import Said


class Wounded(Said):
    kind = "wounded"
    undoable = True


class Aided(Said):
    """What a First Aid roll came to."""

    kind = "aided"
    undoable = True


class RestBegan(Said):
    kind = "rest"
    undoable = True


class Rested(Said):
    """What the weeks did for one person. They are undone for everyone or for no one."""

    kind = "rested"
