"""Short ways to play a knight's winter in a test."""

from django.apps import apps

from campaign.models import Journaled
from characters.models import Character
from characters.operations.kin import Stranger, Tie, add_relative, marry
from winter.forecasts import forecast_of
from winter.operations.playing import choose, overrule
from winter.operations.whole import finish_everyone

TRAINING = "Training/training"


def ahead(table, knight):
    return forecast_of(table.campaign, knight.pk)


def pick(table, actor, knight, key, label):
    options = ahead(table, knight).course.questions[key].options()
    value = next(option.value for option in options if option.label.startswith(label))
    return choose(actor, knight, table.campaign.year, key, value)


def rule(table, knight, key, value):
    return overrule(table.gm, knight, table.campaign.year, key, value, "So it goes")


def settle(table, knight, rulings):
    for key, value in rulings.items():
        finish_everyone(table.gm)
        rule(table, knight, key, value)
    finish_everyone(table.gm)


def wife_of(table, knight):
    return _newcomer(marry(table.gm, knight, Stranger("Enid", 464, "woman"), 483))


def child_of(table, knight, born=483, other_parent=None):
    stranger = Stranger("Nest", born, "woman")
    return _newcomer(add_relative(table.gm, knight, Tie.CHILD, stranger, other_parent))


def children_of(knight):
    return list(Character.objects.filter(first_parent=knight, present=True).order_by("pk"))


def everything():
    """Every game value that is present."""
    return {
        (model, row["pk"]): row
        for model in apps.get_models()
        if issubclass(model, Journaled)
        for row in model.objects.values("pk", *model.journaled)
        if row.get("present", True)
    }


def _newcomer(entry):
    return Character.objects.get(pk=entry.fact.newcomer)
