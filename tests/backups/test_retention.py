"""Which automatic backups are made, and which stay."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from seneschal.backups import daily, shelf
from tests.backups.hall import shelved

DAY = timedelta(days=1)


class Calendar:
    def __init__(self, data):
        self.data, self.now = data, datetime(2030, 1, 1, 19, tzinfo=UTC)

    def look(self, after=timedelta()):
        self.now += after
        daily.back_up_if_due()

    def days(self):
        return [path.name[:10] for path in shelved(self.data, "*-daily.zip")]


@pytest.fixture
def calendar(settings, tmp_path, monkeypatch):
    """A clock that the test turns, and backups that are empty files."""
    settings.DATA, calendar = tmp_path, Calendar(tmp_path)
    monkeypatch.setattr(timezone, "now", lambda: calendar.now)
    monkeypatch.setattr(daily, "back_up", lambda path: path.touch())
    monkeypatch.setattr(daily, "_has_data", lambda: True)
    return calendar


def test_a_backup_is_made_once_a_day_has_passed(calendar):
    calendar.look()
    calendar.look(timedelta(hours=23))
    assert calendar.days() == ["2030-01-01"]
    calendar.look(timedelta(hours=1))
    assert calendar.days() == ["2030-01-01", "2030-01-02"]


def test_seven_days_eight_weeks_twelve_months_and_every_year_are_kept(calendar):
    for _ in range(800):
        calendar.look(DAY)
    days = [f"2032-03-{day:02}" for day in range(5, 12)]
    sundays = ["2032-01-25", *(f"2032-02-{day:02}" for day in (1, 8, 15, 22, 29))]
    months = ["04-30", "05-31", "06-30", "07-31", "08-31", "09-30", "10-31", "11-30", "12-31"]
    ends = ["2030-12-31", *(f"2031-{end}" for end in months), "2032-01-31"]
    assert calendar.days() == sorted(days + sundays + ends)


def test_years_without_play_cost_no_backup(calendar):
    for _ in range(6):
        calendar.look(7 * DAY)
    evenings = calendar.days()
    calendar.look(2000 * DAY)
    assert (len(evenings), calendar.days()[:-1]) == (6, evenings)


def test_a_clock_that_was_wrong_neither_stops_backups_nor_crowds_them_out(calendar):
    for _ in range(30):
        calendar.look(400 * DAY)
    calendar.now = datetime(2030, 1, 1, 19, tzinfo=UTC)
    for _ in range(3):
        calendar.look(DAY)
    assert calendar.days()[:3] == ["2030-01-02", "2030-01-03", "2030-01-04"]


def test_while_backups_fail_none_is_removed(calendar, monkeypatch, caplog):
    def fail(path):
        raise CommandError("The database is damaged.")

    calendar.look()
    monkeypatch.setattr(daily, "back_up", fail)
    for _ in range(20):
        calendar.look(30 * DAY)
    assert calendar.days() == ["2030-01-01"]
    assert caplog.text.count("The daily backup failed") == 20


def test_an_emptied_database_is_not_backed_up_over_the_good_ones(calendar, monkeypatch):
    calendar.look()
    monkeypatch.setattr(daily, "_has_data", lambda: False)
    calendar.look(DAY)
    assert calendar.days() == ["2030-01-01"]


def test_other_backups_and_other_files_are_never_thinned(calendar):
    kept = [shelf.place_for(shelf.Occasion.UPGRADE, "-0a.zip"), shelf.folder() / "mine.zip"]
    kept += [
        shelf.place_for(shelf.Occasion.RESTORE),
        shelf.folder() / "2030-13-45-000000-daily.zip",
    ]
    for path in kept:
        path.touch()
    for _ in range(20):
        calendar.look(40 * DAY)
    assert all(path.exists() for path in kept)


def test_an_upgrade_that_keeps_failing_keeps_its_first_backup_and_its_latest(calendar):
    made = []
    for schema in ["0a", "0b", "0b", "0b", "0b"]:
        calendar.now += timedelta(seconds=5)
        made.append(shelf.place_for(shelf.Occasion.UPGRADE, f"-{schema}.zip"))
        made[-1].touch()
        shelf.thin_upgrades(schema)
    assert shelved(calendar.data) == [made[0], made[1], made[4]]
