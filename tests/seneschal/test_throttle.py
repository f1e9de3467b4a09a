"""Guessing is slowed, and the guesser can't shut anyone else out."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth import forms as auth
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.operations.seats import invite
from seneschal.accounts import middleware
from seneschal.models import Attempt, SignInLink
from tests.cast import account, browser_of, words
from tests.databases import postgres_only
from tests.seneschal.signing_in import (
    PASSWORD,
    is_in,
    sign_in,
    signed_in,
    twice,
    with_password,
)
from tests.seneschal.visitor import Visitor
from tests.server import Server


@pytest.fixture
def perrin(db):
    return with_password(account("Perrin"))


def at(address):
    return Client(REMOTE_ADDR=address)


def guess(browser, times, name="Perrin"):
    return [sign_in(browser, name, "a guess").status_code for _ in range(times)]


def minutes_pass(minutes):
    Attempt.objects.update(expires=F("expires") - timedelta(minutes=minutes))


@pytest.mark.parametrize("name", ["Perrin", "Nobody"])
def test_ten_wrong_passwords_mean_a_wait_whether_or_not_the_account_exists(perrin, name):
    assert guess(Client(), 5, name) + guess(Client(), 6, name.upper()) == [200] * 10 + [429]
    answer = sign_in(Client(), name)
    assert "Too many wrong passwords. Try again in 15 minutes" in words(answer)
    assert 14 * 60 < int(answer.headers["Retry-After"]) <= 15 * 60
    assert f'value="{name}"' in answer.text


def test_refused_attempts_write_nothing_and_do_not_lengthen_the_wait(perrin, client):
    guess(client, 10)
    minutes_pass(14)
    with CaptureQueriesContext(connection) as queries:
        assert guess(client, 10) == [429] * 10
    assert all(each["sql"].startswith("SELECT") for each in queries)
    minutes_pass(1)
    assert sign_in(client, "Perrin").status_code == 302
    assert not Attempt.objects.exists()


def test_a_stranger_on_the_same_wifi_cannot_lock_out_a_players_own_phone(perrin, settings):
    phone = signed_in(perrin)
    del phone.cookies[settings.SESSION_COOKIE_NAME]
    assert not is_in(phone)
    for name in ["Perrin", *"ABCDEFGHI"]:
        guess(Client(), 10, name)
    assert guess(Client(), 1, "Someone else") == [429]
    assert sign_in(phone, "Perrin").status_code == 302


def test_signing_out_leaves_the_browser_known(perrin, client):
    client.force_login(perrin)
    client.post(reverse("sign_out"))
    guess(Client(), 10)
    assert sign_in(client, "Perrin").status_code == 302


def test_a_known_device_has_an_allowance_too_and_spends_no_other(perrin):
    stolen, laptop = signed_in(perrin), signed_in(perrin)
    assert guess(stolen, 11) == [200] * 10 + [429]
    assert [sign_in(each, "Perrin").status_code for each in (laptop, Client())] == [302, 302]


def test_a_device_is_known_to_one_account_and_until_its_next_password(perrin):
    mordred = with_password(account("Mordred"))
    his, old = signed_in(mordred), signed_in(perrin)
    name = next(name for name in his.cookies if "device" in name)
    his.cookies[name.removesuffix(str(mordred.pk)) + str(perrin.pk)] = his.cookies[name].value
    with_password(perrin)
    guess(Client(), 10)
    assert guess(his, 1) + guess(old, 1) == [429, 429]


def test_guesses_from_many_addresses_narrow_each_but_shut_out_no_new_one(perrin):
    for number in range(10):
        guess(at(f"192.0.2.{number}"), 10)
    assert guess(at("192.0.2.10"), 3) == [200, 200, 429]
    assert sign_in(at("192.0.2.11"), "Perrin").status_code == 302


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
        ("::ffff:192.0.2.1", "192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_one_household_is_one_address(perrin, first, second, status):
    guess(at(first), 10)
    assert guess(at(second), 1) == [status]


def test_a_forwarded_address_is_not_believed(perrin):
    guess(Client(), 10)
    assert guess(Client(headers={"X-Forwarded-For": "192.0.2.1"}), 1) == [429]


def test_a_guess_counts_while_it_is_still_being_checked(perrin, monkeypatch):
    guess(Client(), 9)
    meanwhile = []
    monkeypatch.setattr(auth, "authenticate", lambda *_, **__: meanwhile.extend(guess(Client(), 1)))
    assert (guess(Client(), 1), meanwhile) == ([200], [429])


@postgres_only
def test_guesses_sent_at_once_to_several_processes_share_one_allowance(tmp_path):
    with Server(tmp_path / "data", "--workers", "2") as server, ThreadPoolExecutor(8) as pool:
        visitor = Visitor(server)
        visitor.get(reverse("sign_in"))

        def one_guess(number):
            return visitor.post(reverse("sign_in"), username="Perrin", password=number).status

        # Two that race for the last place may both be refused, so a few more follow in turn.
        answers = [*pool.map(one_guess, range(24)), *map(one_guess, range(8))]
    assert Counter(answers) == {200: 10, 429: 22}


def test_a_reset_link_lets_in_a_new_device_that_is_held_up(perrin, client):
    guess(Client(), 10)
    client.post(SignInLink.objects.issue_reset(perrin), twice("the ford at dawn"))
    assert is_in(client)


@pytest.mark.parametrize("page", ["password", "delete_account"])
def test_a_browser_left_signed_in_is_no_way_to_guess_the_password(perrin, page):
    left, asked = signed_in(perrin), {"old_password": "a guess", "password": "a guess"}
    assert [left.post(reverse(page), asked).status_code for _ in range(11)] == [422] * 10 + [429]
    assert signed_in(perrin).post(reverse(page), asked).status_code == 422


@pytest.mark.parametrize("way", ["join", "enter", "set_up", "reset_password"])
def test_wrong_links_are_cut_off_and_a_good_one_still_works(gurps, client, way):
    tries = [client.get(reverse(way, args=[f"guess-{n}"])).status_code for n in range(31)]
    assert tries == [403] * 30 + [429]
    invite(gurps.gm)
    asked = {"username": "Tom", "password1": PASSWORD, "password2": PASSWORD}
    assert (
        client.post(gurps.campaign.invitations.get().get_absolute_url(), asked).status_code == 302
    )


def test_an_invitation_takes_sixty_tries_and_spends_no_other(gurps, client):
    invite(gurps.gm)
    invite(gurps.gm)
    leaked, fresh = (each.get_absolute_url() for each in gurps.campaign.invitations.all())
    assert [client.post(leaked).status_code for _ in range(61)] == [422] * 60 + [429]
    assert client.post(fresh).status_code == 422


def test_an_account_has_so_many_writes_a_minute(fifth, settings, monkeypatch):
    settings.WRITES_A_MINUTE, clock = 3, SimpleNamespace(now=100)
    monkeypatch.setattr(middleware, "time", SimpleNamespace(monotonic=lambda: clock.now))
    page = browser_of(fifth.player, htmx=True)

    def roll():
        return page.post(fifth.url("roll", fifth.cadoc.pk), {"stat": "Sword"})

    assert [roll().status_code for _ in range(3)] == [200] * 3
    clock.now, before = 140, fifth.latest()
    refused = roll()
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "20")
    assert words(refused) == (
        "Too many changes: the most is 3 a minute, so this wasn't made. Try again in 20 seconds."
    )
    assert fifth.latest() == before
    assert page.get(fifth.url("table")).status_code == 200
    assert page.post(reverse("password")).status_code == 422

    page.force_login(fifth.gm.seat.user)
    assert roll().status_code == 200
    page.force_login(fifth.player.seat.user)
    assert roll().status_code == 429
    clock.now = 160
    assert roll().status_code == 200


def test_counting_writes_takes_no_query(fifth, settings):
    def queries():
        page = browser_of(fifth.player)
        with CaptureQueriesContext(connection) as made:
            assert page.post(fifth.url("dice"), {"dice": "1d6"}).status_code == 302
        return len(made)

    counted = queries()
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "Pace" not in each]
    assert queries() == counted
