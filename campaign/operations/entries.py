from campaign.journal import Act, operation
from campaign.journal.threads import line_of
from campaign.journal.undo import refuse_if_settled, take_back
from campaign.models import Entry
from rulebook.refusal import Refusal


@operation
def undo(act: Act, entry: Entry, reason: str = "") -> None:
    line = line_of(entry)
    if not entry.fact.undoable:
        raise Refusal("That entry can't be undone.")
    refuse_if_settled(act.campaign, line)
    take_back(act, line, reason=reason)
