"""Short cuts to a household."""

from characters.models import Character, GloryLine, KnightDraft
from characters.operations import kin, making
from characters.operations.kin import Stranger, Tie
from characters.operations.people import edit_character
from rulebook.creation.chance import fill_in
from tests.cast import now


def relative(actor, character, tie, name, born, *, other_parent=None, **more):
    entry = kin.add_relative(actor, character, tie, Stranger(name, born, **more), other_parent)
    return Character.objects.get(pk=entry.fact.newcomer)


def child(actor, character, name="Morfudd", born=484, **more):
    return relative(actor, character, Tie.CHILD, name, born, **more)


def spouse(actor, character, name="Lady Anwen", born=464, year=483):
    entry = kin.marry(actor, character, Stranger(name, born), year)
    return Character.objects.get(pk=entry.fact.newcomer)


def amend(table, character, **details):
    edits = {name: (getattr(now(character), name), new) for name, new in details.items()}
    return edit_character(table.gm, character, details=edits)


def ledger(character):
    lines = GloryLine.objects.filter(character=character, present=True).order_by("pk")
    return list(lines.values_list("reason", "amount"))


def newest_draft():
    return KnightDraft.objects.latest("pk")


def fill(table, draft):
    making.revise_draft(draft, lambda held: fill_in(table.campaign.rules, held, table.dice.chance))
    return draft
