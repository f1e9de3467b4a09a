"""Every page and action, each asked for as it really is by someone who may.

The benchmark must have a row for every address, so a new one joins each walk by itself.
"""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from random import Random
from unittest.mock import patch

from django import forms
from django.core.cache import cache
from django.db import connection, transaction
from django.http import QueryDict
from django.test import Client
from django.urls import resolve, reverse

from campaign.journal.act import SYSTEM_DICE
from rulebook.dice import RandomDice
from tests.benchmark.client import uploads_in
from tests.benchmark.row import Row
from tests.benchmark.rows import APPS, winter
from tests.benchmark.world import World
from tests.campaign.routes import all_routes
from tests.campaign.walks.rows import PARTING, UNTIMED
from tests.seneschal.signing_in import with_password


@dataclass(frozen=True)
class Ask:
    row: Row
    method: str
    parts: dict
    """The arguments in its address."""
    fields: dict
    headers: dict = field(default_factory=dict)

    def __str__(self):
        return self.row.label

    @property
    def path(self):
        return reverse(self.row.name, kwargs=self.parts)

    @property
    def slugs(self):
        """The words in its address, which may choose another form."""
        return [value for name, value in self.parts.items() if name in ("kind", "key", "tie")]

    def saying(self, fields):
        return replace(self, fields=self.fields | fields)

    def send(self, browser):
        fields = self.fields | uploads_in(self.fields)
        return getattr(browser, self.method)(self.path, fields, headers=self.headers)


@dataclass
class Outcome:
    """What a request did, before all of it was taken back."""

    response: object = None
    text: str = ""
    statements: list = field(default_factory=list)
    read: set = field(default_factory=set)
    """The names of the fields that the view looked for, whether or not they were sent."""
    forms: list = field(default_factory=list)

    @property
    def status(self):
        return self.response.status_code

    @property
    def fields(self):
        """By name, the fields of the forms that judged it."""
        return {field.html_name: field.field for form in self.forms for field in form}

    @property
    def writes(self):
        verbs = ("INSERT", "UPDATE", "DELETE")
        return [(sql, values) for sql, values in self.statements if sql.startswith(verbs)]


def tour(world):
    """Each request, with its scene set. The caller must `carry_out` each before the next."""
    for rows in [UNTIMED + PARTING, *APPS]:
        world.ride(5)
        world.hold_still()
        for row in rows:
            asked = row.request(world)
            path, _, query = asked["path"].partition("?")
            posts = asked["form"] is not None
            parts = {name: resolve(path).kwargs[name] for name in all_routes()[row.name]}
            fields = asked["form"] if posts else QueryDict(query).dict()
            headers = {"HX-Request": "true"} if row.htmx else {}
            yield Ask(row, "post" if posts else "get", parts, fields, headers)
            if posts and rows is not winter.ROWS:
                world.tidy()


def a_world():
    world = World(seed=1)
    world.ride(5)
    world.end_year()
    return world


def one_of_each(names):
    """A sheet has a field for each stat, and one of them stands for the rest."""
    return list({re.sub(r"[:\d].*", "", name): name for name in sorted(names)}.values())


def is_prose(field):
    return type(field) is forms.CharField and not field.widget.is_hidden


def browsers_in(world):
    """By the names that rows give them. A fault is an answer to be reported, like any other."""
    users = {"gm": world.gm.seat.user, "player": world.player.seat.user, "guest": None}
    with_password(world.guest)
    return {name: browser_for(user) for name, user in users.items()}


def browser_for(user):
    browser = Client(raise_request_exception=False)
    if user:
        browser.force_login(with_password(user))
    return browser


def carry_out(ask, browser):
    outcome = rehearse(ask.send, browser) if ask.row in PARTING else _observe(ask.send, browser)
    assert outcome.status == ask.row.status, (str(ask), outcome.text[-600:])
    return outcome


def rehearse(send, browser):
    """Send a request, and then take back whatever it did."""
    cookies = deepcopy(browser.cookies)
    with taken_back():
        outcome = _observe(send, browser)
    browser.cookies = cookies
    if outcome.writes:
        # The next entries will have the same numbers as those that have just gone.
        cache.clear()
    return outcome


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _observe(send, browser):
    outcome = Outcome()

    def execute(run, sql, values, *rest):
        if "SAVEPOINT" not in sql:
            outcome.statements.append((sql, values))
        return run(sql, values, *rest)

    def spy(owner, name, note):
        real = getattr(owner, name)
        return patch.object(owner, name, lambda *args: note(*args) or real(*args))

    def looked_for(asked, name, *default):
        outcome.read.add(name)

    with (
        connection.execute_wrapper(execute),
        spy(QueryDict, "__getitem__", looked_for),
        spy(QueryDict, "__contains__", looked_for),
        spy(QueryDict, "getlist", looked_for),
        spy(forms.BaseForm, "full_clean", outcome.forms.append),
        patch.object(type(SYSTEM_DICE), "roll", _same_dice()),
    ):
        outcome.response = send(browser)
        outcome.text = outcome.response.getvalue().decode(errors="replace")
    outcome.read -= {"csrfmiddlewaretoken"}
    return outcome


def _same_dice(roll=RandomDice.roll):
    seeded = RandomDice(Random(485))
    return lambda source, dice: roll(seeded if source is SYSTEM_DICE else source, dice)
