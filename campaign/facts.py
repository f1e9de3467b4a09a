from campaign.fact import Fact


class Said(Fact):
    """An entry that is only ever read as its one sentence."""

    text: str

    def headline(self) -> str:
        return self.text


class Arranged(Said):
    """The campaign was founded, or its settings or invitations changed."""

    kind = "arranged"


class HouseRuled(Said):
    """A figure or a table was changed, added or put back."""

    kind = "house-ruled"
    template = "campaign/entries/house_rule.html"


class Reseated(Said):
    kind = "reseated"
    reseats = True


class Undone(Fact):
    """Its parent no longer counts, and nor do the entries that followed from its parent."""

    kind = "undo"

    verb: str = "Undone"
    reason: str = ""
    along_with: tuple[int, ...] = ()

    def headline(self) -> str:
        return f"{self.verb}: {self.reason}" if self.reason else self.verb
