"""Seats the tables, plays for a set time, and checks what everyone saw against the log."""

import asyncio
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from time import perf_counter

import psutil
from django.db import connection, transaction
from django.urls import reverse

from campaign.journal import Actor
from campaign.journal.audit import audit
from campaign.models import Campaign, Seat, User
from campaign.operations.campaigns import found_campaign
from characters.models import Character
from characters.operations.people import make_character
from characters.queries import sheet_of
from rolls.operations.adventures import open_adventure
from rulebook.presets import PRESETS
from rulebook.sheet import Kind
from seneschal.models import SignInLink
from tests.benchmark.client import WrongAnswer
from tests.load.people import PATIENCE_SECONDS, Person
from tests.server import Server

PLAYERS = 4
WEIGHINGS = 10


@dataclass
class Table:
    id: int
    first_entry: int
    stats: list
    links: dict
    """Each person's way in. The first is the GM."""
    rolled_at: list = field(default_factory=list)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


def hold(folder, tables, rate, seconds, workers, streams_only):
    """Whether all went well."""
    with Server(folder, "--workers", str(workers)) as server:
        print(f"Seating {tables} tables on {connection.vendor}, with {workers} worker(s).")
        with transaction.atomic():
            seated = [
                _seat(server.port, n, preset) for n, preset in zip(range(tables), cycle(PRESETS))
            ]
        evening = Evening(server, seated)
        asyncio.run(evening.play(rate, seconds, streams_only))
    if logged := server.errors.read_text():
        evening.errors[f"the server logged: {logged[:500]}"] += 1
    return evening.report()


def _seat(port, number, preset):
    gm = found_campaign(User.objects.create_user(f"GM {number}"), f"Table {number}", preset, 485)
    knights = {}
    for place in range(PLAYERS):
        user = User.objects.create_user(f"Player {number}-{place}")
        seat = Seat.objects.create(campaign=gm.campaign, user=user, name=user.username)
        made = make_character(Actor(seat), f"Sir Knight {place}", seat=seat)
        knights[seat] = Character.objects.get(pk=made.about)
    opened = open_adventure(Actor(gm), "The Long Evening", list(knights.values()))
    people = [Person(port, gm, None, gm.campaign.get_absolute_url(), opened.number)]
    people += [
        Person(port, seat, knight.pk, knight.get_absolute_url(), opened.number)
        for seat, knight in knights.items()
    ]
    skills = [stat.name for stat in sheet_of(knights[seat]).stats if stat.kind == Kind.SKILL]
    links = {person: SignInLink.objects.issue(person.seat.user) for person in people}
    return Table(gm.campaign_id, opened.number + 1, skills, links)


class Evening:
    def __init__(self, server, tables):
        self.server, self.tables = psutil.Process(server.process.pid), tables
        self.people = [person for table in tables for person in table.links]
        self.errors, self.seconds, self.memory = Counter(), defaultdict(list), {}
        self.chance = Random(485)

    async def play(self, rate, seconds, streams_only):
        for table in self.tables:
            for person, link in table.links.items():
                await person.ask(link, status=302)
                await person.ask(person.page)
        jobs = [self._watch] if streams_only else [self._watch, self._redraw]
        pages = [asyncio.create_task(job(person)) for person in self.people for job in jobs]
        async with asyncio.timeout(3 * PATIENCE_SECONDS):
            for person in self.people:
                await person.ready.wait()
        print(f"{len(self.people)} viewers. Rolling {rate} a second for {seconds} s.", flush=True)
        start, busy = perf_counter(), self._cpu_seconds()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._weigh(seconds))
            # By the clock, whether or not the last was answered, so that a stall can't hide.
            for number, table in zip(range(rate * seconds), cycle(self.tables)):
                await asyncio.sleep((due := start + number / rate) - perf_counter())
                group.create_task(self._roll(table, due))
        self.cores = (self._cpu_seconds() - busy) / (perf_counter() - start)
        await self._let_the_last_cards_come()
        for task in pages:
            task.cancel()
        for person in self.people:
            person.close()

    def report(self):
        lost = repeated = cards = 0
        for table in self.tables:
            campaign = Campaign.objects.get(pk=table.id)
            self.errors.update(audit(campaign))
            numbers = range(table.first_entry, campaign.last_entry + 1)
            if len(numbers) != len(table.rolled_at):
                self.errors["a log has more or fewer rolls than were answered"] += 1
            for person in table.links:
                came = dict(person.cards)
                cards += len(came)
                lost += len(numbers - came.keys())
                repeated += len(person.cards) - len(came)
                sent = zip(numbers, table.rolled_at, strict=False)
                self.seconds["roll seen"] += [came[n] - at for n, at in sent if n in came]

        print(f"\n{'':<16}{'count':>8}{'median':>10}{'99%':>10}{'worst':>10}")
        for what, taken in self.seconds.items():
            taken.sort()
            marks = (taken[int(share * (len(taken) - 1))] for share in (0.5, 0.99, 1) if taken)
            print(f"{what:<16}{len(taken):>8}" + "".join(f"{1000 * s:>7.0f} ms" for s in marks))
        weights = list(self.memory.values())
        print(f"\nMemory grew {weights[-1] - weights[WEIGHINGS // 2]:.1f} MB in the second half.")
        print(f"The server kept {self.cores:.2f} cores busy.")
        for error, times in self.errors.most_common(10):
            print(f"{times} × {error}")
        print(f"Cards: {cards}. Lost: {lost}. Repeated: {repeated}. Errors: {self.errors.total()}.")
        return not (lost or repeated or self.errors)

    async def _roll(self, table, due):
        _, *players = table.links
        player = self.chance.choice(players)
        form = {"stat": self.chance.choice(table.stats), "modifier": 0}
        # One at a time at each table, so that its nth roll is the nth entry.
        with self._noting("roll answered", due):
            async with asyncio.timeout(PATIENCE_SECONDS), table.turn:
                await player.ask(reverse("roll", args=[table.id, player.knight]), form, htmx=True)
                table.rolled_at.append(due)

    async def _watch(self, person):
        while True:
            with self._catching("stream"):
                await person.watch()
            await asyncio.sleep(0.25)

    async def _redraw(self, person):
        while await person.stale.wait():
            person.stale.clear()
            with self._noting("page redrawn", perf_counter()):
                await person.ask(person.page)

    async def _let_the_last_cards_come(self):
        deadline = perf_counter() + PATIENCE_SECONDS
        for table in self.tables:
            for person in table.links:
                while len(person.cards) < len(table.rolled_at) and perf_counter() < deadline:
                    await asyncio.sleep(0.05)

    async def _weigh(self, seconds):
        for step in range(WEIGHINGS + 1):
            await asyncio.sleep(seconds / WEIGHINGS if step else 0)
            self.memory[step] = sum(each.memory_info().rss for each in self._processes()) / 1e6
            print(f"{seconds * step / WEIGHINGS:>6.0f} s {self.memory[step]:>7.1f} MB", flush=True)

    def _cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self._processes())

    def _processes(self):
        return [self.server, *self.server.children()]

    @contextmanager
    def _noting(self, what, since):
        with self._catching(what):
            yield
            self.seconds[what].append(perf_counter() - since)

    @contextmanager
    def _catching(self, what):
        try:
            yield
        except (WrongAnswer, OSError) as error:
            self.errors[f"{what}: {error!r}"] += 1
