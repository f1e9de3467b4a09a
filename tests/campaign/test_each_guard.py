"""Guards that another usually hides, and those that only a second campaign can show."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.access import Shown, audience_of, controls, visible_entries
from campaign.journal import operation
from campaign.models import Role
from campaign.operations.seats import change_seat
from characters.facts import Knighted
from characters.operations.fates import record_death
from characters.operations.papers import hang_portrait
from characters.pictures import avatar_of
from characters.queries import controlled_character, controlled_people
from chronicle.review.index import catch_up
from chronicle.review.postings import having
from chronicle.review.terms import word_term
from rolls.facts.calls import Asked
from rolls.operations.calls import answer_call, request_rolls, start_contest
from rolls.operations.results import note
from rolls.queries import open_summonses
from rulebook.checks import Mark
from tests.cast import Table, browser_of, now, words
from tests.characters.house import amend, child
from tests.chronicle.archives import portrait
from tests.chronicle.review.reading import read
from tests.rolls.test_calls import side
from winter.operations.marking import enter_checks


def test_a_player_controls_only_their_own_and_only_while_they_play(fifth):
    seat, secret = fifth.player.seat, child(fifth.player, fifth.cadoc)
    amend(fifth, secret, shown=Shown.NAME)
    assert list(controlled_people(seat)) == [fifth.cadoc]
    assert (now(secret).seat, controls(seat, now(secret))) == (seat, False)
    with pytest.raises(PermissionDenied):
        controlled_character(seat, fifth.elen.pk)
    change_seat(fifth.gm, seat, seat.name, Role.SPECTATOR)
    assert not controls(now(seat), fifth.cadoc)


def test_an_operation_refuses_a_player_even_if_a_view_lets_them_by(fifth):
    door = Asked(who="The door", stats=("Level",), score=10, is_knight=False)
    contest = start_contest(fifth.gm, side(fifth.cadoc, "Sword"), door)
    for attempt in (
        lambda: hang_portrait(fifth.player, fifth.elen, portrait()),
        lambda: answer_call(fifth.player, contest, 1, "Level"),
        lambda: enter_checks(fifth.player, 485, {fifth.cadoc: {"Sword": Mark.CROSS}}),
    ):
        with pytest.raises(PermissionDenied):
            attempt()


def test_the_index_and_the_log_each_keep_a_secret_by_themselves(fifth):
    secret = fifth.roll(fifth.cadoc, "Intrigue", secret=True)
    catch_up(fifth.campaign)
    for actor, is_told in [(fifth.gm, True), (fifth.player, False)]:
        indexed = having(fifth.id, audience_of(actor.seat), word_term("intrigue"))
        assert (secret.number in indexed, secret in visible_entries(actor.seat)) == (is_told,) * 2


def test_what_befell_someone_in_secret_stays_out_of_the_chronicle_once_they_are_known(fifth):
    @operation
    def dub(act):
        act.log(Knighted(text="He is knighted by an outlaw."), about=bruce.pk, secret=True)

    bruce = fifth.npc()
    dub(fifth.gm)
    record_death(fifth.gm, bruce, 485, "Poisoned.")
    amend(fifth, bruce, shown=Shown.EVERYTHING)
    for actor, is_told in [(fifth.gm, True), (fifth.player, False)]:
        year = words(read(fifth, "annal", 485, by=actor))
        assert "Sir Bruce dies" in year
        assert ("outlaw" in year, "Poisoned" in year) == (is_told,) * 2


def test_two_campaigns_with_the_same_numbers_and_pictures_never_meet(fifth):
    theirs = Table("fifth", "Lothian")
    ours, same = (request_rolls(each.gm, [each.cadoc], ["Sword"]) for each in (fifth, theirs))
    assert ours.number == same.number
    answer = answer_call(fifth.player, ours, 0, "Sword")
    assert len(open_summonses(theirs.id)) == 1

    # Their thread grows longer, so a card stamped with its last number would never be redrawn.
    their_answer = answer_call(theirs.player, same, 0, "Sword")
    note(theirs.gm, their_answer, "Attempted", "A feint")
    assert "Sword" in words(read(fifth, "log", words="sword"))
    note(fifth.gm, answer, "Attempted", "A lunge")
    assert "A lunge" in words(read(fifth, "log", words="sword"))

    for each in (fifth, theirs):
        hang_portrait(each.player, each.cadoc, portrait())
    assert browser_of(fifth.player).get(avatar_of(now(fifth.cadoc))).content == portrait()
