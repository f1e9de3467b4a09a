"""Starts the servers, and takes each figure."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import product
from statistics import median

import psutil
from django.db import transaction
from django.urls import reverse

from chronicle.review.index import catch_up
from seneschal.models import SignInLink
from tests.benchmark import campaigns
from tests.benchmark.client import Browser
from tests.benchmark.fanout import PAUSE, Viewers
from tests.benchmark.figures import Figures, Timing
from tests.benchmark.rows import APPS, last, winter
from tests.benchmark.rows.campaign import LOG
from tests.benchmark.rows.rolls import ROLL, SHEET
from tests.benchmark.weight import first_visit_bytes
from tests.server import Server, environment

VIEWERS = 500
SPELL = 15
QUICK, FULL = 3, 15
"""How many times each row is asked."""
IN_DOUBT = 6.5
EVERYDAY = (ROLL, SHEET, LOG)


def run(folder, seed, quick):
    sizes = ["long"] if quick else ["huge", "long"]
    # The servers inherit this. One account here rolls far faster than any table does.
    os.environ["SENESCHAL_WRITES_A_MINUTE"] = "1000000"
    # A backup of the huge campaign would share the cores with the first figures.
    os.environ["SENESCHAL_DAILY_BACKUPS"] = "off"
    with ExitStack() as stack:
        world = campaigns.begin(seed, folder / "new", folder / "floor")
        with ThreadPoolExecutor() as pool:
            floor = pool.submit(_floor, stack, folder / "floor")
            servers = {"new": pool.submit(stack.enter_context, Server(folder / "new"))}
            campaigns.lengthen(world, [folder / size for size in sizes])
            servers |= {s: pool.submit(stack.enter_context, Server(folder / s)) for s in sizes}
            # Years of looking back would have built this. Here it is built as the servers start.
            catch_up(world.campaign)
        tables = {size: _sit_down(stack, world, each.result()) for size, each in servers.items()}
        bench = Bench(world, _browser(stack, floor.result()), tables)
        bench.floor.ask("/enter/")
        campaign = world.campaign
        about = {"seed": seed, "entries": campaign.last_entry}
        about["people"] = campaign.characters.count()

        sheet = SHEET.request(world)["path"]
        measured = {"first_visit_kb": first_visit_bytes(tables["long"]["player"], sheet) / 1000}
        everyday = bench.everyday(spells=4 if quick else 20)
        rows = dict(everyday["long"])
        for size, key in (("long", "growth"), ("huge", "growth_huge")):
            if size in sizes:
                measured[key] = max(everyday[size][r].ms / everyday["new"][r].ms for r in EVERYDAY)
        process = psutil.Process(servers["long"].result().process.pid)
        measured |= bench.fanout(process, spells=1 if quick else 4)
        world.hold_still()
        rounds = QUICK if quick else FULL
        for app in APPS:
            time_them = bench.in_turn if app == winter.ROWS else bench.in_spells
            rows |= time_them([row for row in app if row not in EVERYDAY], rounds)
        rows |= bench.in_spells(last.ROWS, rounds, tidying=False)
        if not quick:
            rows |= bench.in_turn(last.PASSWORDS, 1)

    others = [row for row in rows if not (row.aside or row in (ROLL, SHEET))]
    measured |= {
        "roll": rows[ROLL].ratio,
        "sheet": rows[SHEET].ratio,
        "slowest_page": max(rows[row].ratio for row in others),
        "winter": sum(rows[row].ratio for row in winter.WHOLE),
    }
    return Figures(measured, rows, about | {"floor_ms": round(rows[ROLL].floor_ms, 3)})


class Bench:
    def __init__(self, world, floor, tables):
        self.world, self.floor, self.tables = world, floor, tables

    def everyday(self, spells):
        """The roll, the sheet and the log, on each size of campaign in turn.

        In a spell, one of them alternates with the floor. So each side is asked as often as the
        other, and neither finds more of its code still in the processor's caches.
        """
        times, floors = defaultdict(list), defaultdict(list)
        for _, row, size, _ in product(range(spells), EVERYDAY, self.tables, range(SPELL)):
            floors[size, row].append(self._floor())
            times[size, row].append(self._ask(row, size))
        return {
            size: {row: _timing(times[size, row], floors[size, row]) for row in EVERYDAY}
            for size in self.tables
        }

    def in_spells(self, rows, rounds, *, tidying=True):
        """Each row on the long campaign, alternating with the floor."""
        timings = {}
        for row in rows:
            samples = []
            while len(samples) < _wanted(row, samples, rounds):
                samples.append(self._sample(row))
                if row.kind == "action" and tidying:
                    self.world.tidy()
            timings[row] = _timing(*zip(*samples, strict=True))
        return timings

    def in_turn(self, rows, rounds):
        """For actions that carry on from one another, so that each round goes through them all."""
        samples = defaultdict(list)
        for _, row in product(range(rounds), rows):
            samples[row] += [self._sample(row) for _ in range(1 if row.kind == "action" else 3)]
        return {row: _timing(*zip(*samples[row], strict=True)) for row in rows}

    def fanout(self, process, spells):
        """Rolls with nobody watching and with everyone, in alternate spells at the same pace."""
        table, path = self.tables["long"], reverse("stream", args=[self.world.id])
        alone, watched = [], []
        for _ in range(spells):
            for _ in range(15):
                time.sleep(PAUSE)
                alone.append(self._ask(ROLL))
            with closing(Viewers([table["gm"], table["player"]], path, VIEWERS)) as viewers:
                watched += [viewers.seconds_to_see(lambda: self._ask(ROLL)) for _ in range(15)]
                memory = process.memory_info().rss
        return {"fanout": median(watched) / median(alone), "rss_mb": memory / 1e6}

    def _sample(self, row):
        with transaction.atomic():
            request = row.request(self.world)
        floor = self._floor()
        return self.tables["long"][row.by].ask(**request).seconds, floor

    def _ask(self, row, size="long"):
        return self.tables[size][row.by].ask(**row.request(self.world)).seconds

    def _floor(self):
        return self.floor.ask("/").seconds


def _wanted(row, samples, rounds):
    """A quick run spends its time on the rows that could turn out to be the slowest."""
    if rounds == FULL:
        return FULL
    if row.aside:
        return 1
    in_doubt = len(samples) >= rounds and _timing(*zip(*samples, strict=True)).ratio > IN_DOUBT
    return 3 * rounds if in_doubt else rounds


def _timing(seconds, floors):
    return Timing(median(seconds) * 1000, median(floors) * 1000)


def _floor(stack, folder):
    command = [sys.executable, "-m", "tests.benchmark.floor"]
    process = subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE)
    stack.enter_context(process)
    stack.callback(process.terminate)
    return int(process.stdout.readline())


def _sit_down(stack, world, server):
    """A browser for each person. It leaves this process using that server's database."""
    campaigns.use(server.data)
    table = {name: _browser(stack, server.port) for name in ("gm", "player", "guest")}
    for name, actor in (("gm", world.gm), ("player", world.player)):
        table[name].ask(SignInLink.objects.issue(actor.seat.user), status=302)
    return table


def _browser(stack, port):
    return stack.enter_context(closing(Browser(port)))
