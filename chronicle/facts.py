from campaign.facts import Said


class Penned(Said):
    """The chronicle was added to or changed. It isn't play, so it never keeps a winter shut."""

    kind = "penned"
