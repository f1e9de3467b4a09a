from campaign.journal import Act
from campaign.models import Adventure, Audience, Entry


def folded(act: Act, adventure: Adventure | None, *, secret: bool = False) -> Entry:
    """A parent for the very next entry, which makes it begin a thread that the log doesn't list.

    The log lists entries with no parent. No entry has the number 0, so one with that for a parent
    is the root of its own thread, with an address, a card and an undo, and is left off the list.
    """
    audience = Audience.GMS if secret else Audience.TABLE
    return Entry(number=0, root=act.campaign.last_entry + 1, adventure=adventure, audience=audience)
