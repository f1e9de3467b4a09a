import pytest

from campaign.operations import seats
from campaign.operations.campaigns import change_settings
from rulebook.refusal import Refusal
from tests.cast import account, browser_of, now


def invitation(table, **details):
    seats.invite(table.gm, **details)
    return table.campaign.invitations.latest("pk")


def test_a_players_link_serves_the_group_and_a_gms_works_once(gurps):
    shared, single = invitation(gurps), invitation(gurps, role="gm")
    joined = [seats.accept_invitation(shared, account(name)) for name in ("Ann", "Bo")]
    joined.append(seats.accept_invitation(single, account("Cy")))
    assert [seat.role for seat in joined] == ["player", "player", "gm"]
    with pytest.raises(Refusal, match="no longer open"):
        seats.accept_invitation(single, account("Di"))


def test_an_invitation_does_not_promote_someone_already_seated(gurps):
    seat = seats.accept_invitation(invitation(gurps, role="gm"), gurps.player.seat.user)
    assert (seat, seat.role) == (gurps.player.seat, "player")


def test_a_player_with_no_account_can_take_their_seat_later(gurps):
    seats.add_seat(gurps.gm, "Tom")
    seat = gurps.campaign.seats.get(name="Tom")
    first, second = invitation(gurps, seat=seat), invitation(gurps, seat=seat)
    assert seats.accept_invitation(first, account("Thomas")) == seat
    with pytest.raises(Refusal, match="no longer open"):
        seats.accept_invitation(second, account("Someone else"))


def test_only_a_gm_sees_the_links(gurps):
    token = invitation(gurps, role="gm").token
    assert token in browser_of(gurps.gm).get(gurps.url("seats")).text
    assert token not in browser_of(gurps.player).get(gurps.url("seats")).text


def test_a_removed_member_is_out_and_their_link_is_closed_but_their_knight_stays(gurps):
    link, page = invitation(gurps), browser_of(gurps.player)
    seats.remove_seat(gurps.gm, gurps.player.seat)
    assert (page.get(gurps.url("table")).status_code, now(link).closed) == (404, True)
    assert gurps.roll(gurps.cadoc, "DX").fact.who == "Sir Cadoc"


def test_a_gm_who_steps_down_cannot_come_back_by_a_link_that_they_saw(gurps):
    second, link = gurps.seat("Morgan", "gm"), invitation(gurps, role="gm")
    seats.change_seat(gurps.gm, second.seat, "Morgan", "player")
    assert now(link).closed


def test_the_last_gm_stays(gurps):
    with pytest.raises(Refusal, match="needs a GM"):
        seats.remove_seat(gurps.gm, gurps.gm.seat)
    with pytest.raises(Refusal, match="needs a GM"):
        seats.change_seat(gurps.gm, gurps.gm.seat, "Gwen", "player")


def test_a_style_must_be_one_of_the_presets(gurps):
    with pytest.raises(Refusal, match="isn't played with"):
        seats.choose_style(gurps.player, gurps.player.seat, "classic")


def test_a_change_of_settings_never_alters_a_roll_already_made(fifth):
    fifth.set_scores(fifth.cadoc, {"Sword": 25})
    earlier = fifth.roll(fifth.cadoc, "Sword", 1)
    change_settings(fifth.gm, "Salisbury", {"masters_fumble": True})
    later = fifth.roll(fifth.cadoc, "Sword", 1)
    assert (now(earlier).fact.outcome, later.fact.outcome) == ("success", "fumble")


def test_reading_never_goes_backwards_or_past_the_end(gurps):
    page = browser_of(gurps.player)
    for number in (999, 1):
        page.post(gurps.url("read"), {"after": number})
        assert now(gurps.player.seat).last_read == gurps.campaign.last_entry
