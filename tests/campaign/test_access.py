"""Every address, tried by everyone, and with the ids of another campaign."""

import re
from collections import defaultdict
from dataclasses import replace

import pytest
from django import forms
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign.models import Role, Seat, User
from campaign.operations.campaigns import found_campaign
from campaign.operations.seats import change_seat, remove_seat
from rolls.operations.rolling import roll
from tests.campaign.routes import (
    ANYONE,
    ITS_PLAYER,
    MEMBERS,
    PLAYERS,
    POLICY,
    all_routes,
    campaign_urls,
)
from tests.campaign.walks.tour import (
    a_world,
    browser_for,
    browsers_in,
    carry_out,
    is_prose,
    one_of_each,
    rehearse,
    taken_back,
    tour,
)
from tests.campaign.walks.twin import FOREIGN, MARK, copy_campaign
from tests.cast import account, browser_of
from tests.seneschal.signing_in import owning


def patterns(resolver):
    for each in resolver.url_patterns:
        yield from patterns(each) if isinstance(each, URLResolver) else [each]


def test_every_route_has_a_name_of_its_own_and_a_stated_policy():
    names = [str(each.name) for each in patterns(get_resolver())]
    assert sorted(names) == sorted(POLICY), "State who may use it, in tests/campaign/routes.py."


def everyone(world):
    removed, _ = world.seat_player()
    users = {
        "gm": world.gm.seat.user,
        "player": world.player.seat.user,
        # The second player's knight is in the fights, and so is theirs to play.
        "other player": world.players[2][0].seat.user,
        "spectator": account("Sam"),
        "another table's GM": found_campaign(account("Lot"), "Lothian", "fifth", 485).user,
        "removed member": removed.seat.user,
        "server's owner": owning(account("Olwen")),
        "anonymous": None,
    }
    Seat.objects.create(campaign_id=world.id, user=users["spectator"], role=Role.SPECTATOR)
    visitors = {name: browser_for(user) for name, user in users.items()}
    # Only now, so that the browser was signed in while it had a seat.
    remove_seat(world.gm, removed.seat)
    return visitors


def refusal_expected(ask, visitor):
    if visitor == "anonymous":
        return {403} if ask.headers else {302}
    if "campaign_id" not in ask.parts:
        return {403}
    return {403, 404} if visitor in MEMBERS else {404}


def faults_in_refusing(ask, visitor, browser):
    other_way = replace(ask, method={"get": "post", "post": "get"}[ask.method], fields={})
    # An operation may be the one to refuse a player, and says why as it does for any rule.
    by_rule = {422} if visitor in PLAYERS and POLICY[ask.row.name] == ITS_PLAYER else set()
    for tried, also in (ask, by_rule), (other_way, by_rule | {405}):
        outcome = rehearse(tried.send, browser)
        to_sign_in = outcome.response.get("Location", reverse("sign_in"))
        if outcome.status not in refusal_expected(ask, visitor) | also:
            yield f"{ask}: {visitor} gets {outcome.status} by {tried.method}"
        elif outcome.writes or not to_sign_in.startswith(reverse("sign_in")):
            yield f"{ask}: {visitor} is refused too late"
        elif visitor not in MEMBERS and re.search("Salisbury|Sir Knight", outcome.text):
            yield f"{ask}: {visitor} is told of the campaign"


def gets_through(ask, browser):
    outcome = rehearse(ask.send, browser)
    turned_away = outcome.response.get("Location", "").startswith(reverse("sign_in") + "?")
    return outcome.status < 400 and not turned_away


def test_every_route_admits_those_whom_its_policy_names_and_nobody_else(db):
    world = a_world()
    visitors, rightful = everyone(world), browsers_in(world)
    visitors |= {name: rightful[name] for name in ("gm", "player")}
    assert visitors.keys() == ANYONE
    faults, admitted = [], defaultdict(set)
    for ask in tour(world):
        name = ask.row.name
        with taken_back():
            # Some rows make the GM the server's owner too.
            User.objects.filter(pk=world.gm.seat.user_id).update(is_superuser=False)
            for visitor, browser in visitors.items():
                if visitor not in POLICY[name]:
                    faults += faults_in_refusing(ask, visitor, browser)
                elif visitor not in admitted[name] and gets_through(ask, browser):
                    admitted[name].add(visitor)
        carry_out(ask, rightful[ask.row.by])
    for name in all_routes():
        faults += [f"{name}: {each} never gets through" for each in POLICY[name] - admitted[name]]
    assert not faults, "\n".join(faults)


def with_foreign_ids(ask, rightful):
    """The request with one id at a time made foreign, and the id that it stands in for."""
    for name in ask.parts.keys() - {"campaign_id"}:
        if name.endswith("_id"):
            yield name, ask.parts[name], replace(ask, parts=ask.parts | {name: FOREIGN})
    for name in one_of_each(rightful.read - {"key", "own_dice", "faces"}):
        if could_name_a_row(rightful.fields.get(name)):
            sent = ask.fields.get(name)
            first, *rest = sent if isinstance(sent, list) and sent else [sent]
            original = int(first) if str(first).isdecimal() else None
            yield name, original, ask.saying({name: [FOREIGN, *rest]})


def could_name_a_row(field):
    small = isinstance(field, forms.IntegerField) and (field.max_value or FOREIGN) < FOREIGN
    return not (small or isinstance(field, forms.BooleanField | forms.FileField) or is_prose(field))


def afresh(ask, browser):
    # Or the second of two requests would make fewer queries.
    cache.clear()
    return rehearse(ask.send, browser)


def test_another_campaigns_id_is_as_good_as_one_that_nothing_has(db):
    world = a_world()
    browsers, faults, tried = browsers_in(world), [], set()
    for ask in tour(world):
        browser, by_original = browsers[ask.row.by], defaultdict(list)
        if "campaign_id" in ask.parts:
            for name, original, foreign in with_foreign_ids(ask, rehearse(ask.send, browser)):
                if (key := (ask.row.name, ask.method, name)) not in tried:
                    tried.add(key)
                    by_original[original].append((name, foreign, afresh(foreign, browser)))
        for original, trials in by_original.items():
            with taken_back():
                copy_campaign(world, original)
                for name, foreign, absent in trials:
                    if fault := difference(afresh(foreign, browser), absent):
                        faults.append(f"{ask}, {name}: {fault}")
                    elif foreign.parts != ask.parts and absent.status not in (403, 404):
                        faults.append(f"{ask}, {name}: {absent.status}")
        carry_out(ask, browser)
    assert not faults, "\n".join(faults)
    assert {("roll", "post", "adventure"), ("alter", "post", "holding_id")} <= tried


def difference(present, absent):
    if MARK in present.text or MARK in str(present.writes):
        return "the other campaign's words are used"
    if present.status != absent.status or present.status >= 500:
        return f"{present.status} if it exists, and {absent.status} if not"
    if [sql for sql, _ in present.statements] != [sql for sql, _ in absent.statements]:
        return "it is looked up outside this campaign"
    if any(FOREIGN in (values or ()) for _, values in absent.writes):
        return "it is stored unchecked"
    return None


def test_no_post_is_taken_from_another_site(fifth):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owning(fifth.gm.seat.user))
    outside = {
        name: reverse(name, args=[1] * len(taken))
        for name, taken in all_routes().items()
        if "campaign_id" not in taken
    }
    for name, url in (campaign_urls(fifth) | outside).items():
        assert "This page is out of date" in browser.post(url).text, name


def test_an_npcs_sheet_is_the_gms_alone(fifth):
    url = fifth.npc().get_absolute_url()
    assert [browser_of(each).get(url).status_code for each in (fifth.gm, fifth.player)] == [
        200,
        404,
    ]


def test_a_request_on_its_way_when_a_role_changes_is_stopped(fifth):
    seat = fifth.campaign.seats.get(name="Perrin")
    change_seat(fifth.gm, seat, "Perrin", "spectator")
    with pytest.raises(PermissionDenied, match="has changed"):
        roll(fifth.player, fifth.cadoc, "Sword")
