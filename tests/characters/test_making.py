import pytest

from campaign.operations.entries import undo
from characters.holdings import holdings_of
from characters.models import Character, Horse, Manor
from characters.operations.fates import retire, succeed
from characters.operations.holdings import acquire
from characters.operations.kin import Stranger, Tie, add_relative
from characters.operations.making import roll_knight
from characters.operations.people import edit_character
from characters.queries import sheet_of
from tests.cast import browser_of, now, score, words
from tests.characters.house import ledger, newest_draft


class Making:
    """A player on the guided path."""

    def __init__(self, table):
        self.table, self.page = table, browser_of(table.player)
        self.page.post(table.url("begin_draft"))
        self.draft = newest_draft()
        self.send("name", {"name": "Dame Nest", "gender": "woman"})

    def url(self, name, *args):
        return self.table.url(name, self.draft.pk, *args)

    def send(self, step, fields):
        return self.page.post(self.url("draft_step", step), fields)

    def asked(self, step):
        return self.page.get(self.url("draft_step", step)).context["step"].questions[-1]

    def spend(self, step, raises, **more):
        key = self.asked(step).key
        return self.send(
            step, {"asked": key, **more} | {f"{key}:{n}": r for n, r in raises.items()}
        )

    def leave_the_rest(self):
        return self.send("knighting", {"then": "chance"})

    def finish(self, key="once"):
        return self.page.post(self.url("finish_draft"), {"key": key})

    @property
    def knights(self):
        return list(Character.objects.filter(name="Dame Nest", present=True))


def test_a_rolled_knight_is_named_mounted_and_the_players_own(any_table):
    sheet = browser_of(any_table.player).post(any_table.url("roll_knight")).url
    knight = Character.objects.latest("pk")
    assert (sheet, knight.seat) == (knight.get_absolute_url(), any_table.player.seat)
    assert knight.name.startswith(("Sir ", "Dame "))
    assert (knight.age_in(485) >= 21, bool(holdings_of(Horse, knight))) == (True, True)
    assert ("Knighted", 1000) in ledger(knight)


def test_two_rolled_knights_never_share_a_given_name(fifth, monkeypatch):
    monkeypatch.setattr("rulebook.creation.chance.random_name", lambda *_: "Tegid")
    first, second = (fifth.made(roll_knight(each)) for each in (fifth.player, fifth.other))
    assert ("Tegid" in first.name, "Tegid" in second.name) == (True, False)


def test_the_path_makes_the_knight_that_it_showed_and_only_once(any_table):
    making = Making(any_table)
    making.leave_the_rest()
    shown = making.page.get(making.url("draft_step", "knighting")).context["made"].knight
    first, again, later = making.finish(), making.finish(), making.finish("another")
    (knight,) = making.knights
    assert first.url == again.url == knight.get_absolute_url()
    assert "has been finished" in words(later)
    assert (knight.glory, knight.gender) == (shown.glory, "woman")
    assert set(sheet_of(knight).names()) == set(shown.sheet.names())
    assert all(score(knight, name) == shown.sheet.score(name) for name in shown.sheet.names())


def test_an_unfinished_knight_is_refused(any_table):
    making = Making(any_table)
    assert (making.finish().status_code, making.knights) == (422, [])


def test_points_are_counted_and_are_there_on_coming_back(gurps):
    making = Making(gurps)
    assert "5 of 12 points left" in words(making.spend("attributes", {"ST": 3, "DX": 2}))
    back = browser_of(gurps.player)
    assert "Go on making Dame Nest" in words(back.get(gurps.url("roster")))
    assert back.get(making.url("draft")).url == making.url("draft_step", "origins")
    assert "ST 13" in words(back.get(making.url("draft_step", "attributes")))


@pytest.mark.parametrize("typed", ["two", "1.5", "9" * 30])
def test_one_bad_number_loses_none_of_the_others(gurps, typed):
    making = Making(gurps)
    response = making.spend("attributes", {"ST": typed, "DX": 2}, then="next")
    assert f"ST: “{typed}” wasn't saved" in words(response)
    assert making.asked("attributes").left == 8


def test_a_cap_holds_until_the_gm_waives_it(gurps):
    making = Making(gurps)
    making.leave_the_rest()
    making.spend("attributes", {"ST": 5, "HT": 3, "DX": 2})
    assert "14" in words(making.finish())
    (problem,) = making.asked("attributes").problems
    assert making.page.post(making.url("waive"), {"problem": problem.key}).status_code == 403
    browser_of(gurps.gm).post(making.url("waive"), {"problem": problem.key})
    assert gurps.latest().fact.headline().startswith("Waived for Dame Nest")

    making.spend("attributes", {"ST": 6, "HT": 2, "DX": 2})
    assert making.finish().status_code == 422
    making.spend("attributes", {"ST": 5, "HT": 3, "DX": 2})
    making.finish()
    assert score(making.knights[0], "ST") == 15


def test_a_draft_is_closed_to_other_players(fifth):
    making, other = Making(fifth), browser_of(fifth.other)
    for url in making.url("draft_step", "name"), making.url("give_up_draft"):
        assert other.post(url, {"name": "Sir Fool"}).status_code == 404
    assert "Nest" not in words(other.get(fifth.url("roster")))


def test_a_draft_can_be_given_up(fifth):
    making = Making(fifth)
    assert "Nest" not in words(making.page.post(making.url("give_up_draft"), follow=True))


def test_undoing_the_knight_brings_back_the_draft(fifth):
    making = Making(fifth)
    making.leave_the_rest()
    making.finish()
    undo(fifth.gm, fifth.latest())
    assert (making.knights, now(making.draft).present) == ([], True)
    making.finish("again")
    assert len(making.knights) == 1


def test_two_people_on_one_step_keep_each_others_answers(fifth):
    making = Making(fifth)
    seen = making.page.get(making.url("draft_step", "origins")).context["seen"]
    page = {"seen": seen, "asked": ["culture", "faith"], "then": "next"}
    assert making.send("origins", page | {"pick:culture": "Roman"}).status_code == 302
    for late in ({"pick:faith": "Pagan"}, {"pick:culture": "Pict"}):
        assert "Someone else has changed this step" in words(making.send("origins", page | late))
    chosen = newest_draft().choices.chosen
    assert (chosen("culture"), chosen("faith")) == ("Roman", "Pagan")


def test_a_name_that_someone_else_has_changed_is_not_overwritten_unasked(fifth):
    late = Making(fifth).send("name", {"name": "Dame Efa", "seen": '{"name": "", "gender": ""}'})
    assert "Name is now “Dame Nest”" in words(late)
    assert newest_draft().choices.name == "Dame Nest"


@pytest.mark.parametrize(("rank", "incomes"), [("Vassal", [6 * 240]), ("Household", [])])
def test_a_vassal_is_knighted_with_a_manor(fifth, rank, incomes):
    making = Making(fifth)
    making.send("origins", {"asked": "class", "pick:class": f"{rank} knight"})
    making.leave_the_rest()
    making.finish()
    assert [manor.income for manor in holdings_of(Manor, *making.knights)] == incomes


def test_my_knight_leads_to_one_who_is_being_made_or_to_the_fallen_ones_family(fifth):
    retire(fifth.player, fifth.cadoc)
    page, mine = browser_of(fifth.player), fifth.url("my_knight")
    assert page.get(mine).url == fifth.url("family", fifth.cadoc.pk)
    draft = Making(fifth).url("draft")
    assert page.get(mine).url == draft


def test_an_heir_starts_from_a_title_and_the_houses_faith_and_land(fifth):
    edit_character(fifth.gm, fifth.cadoc, details={"faith": (fifth.cadoc.faith, "Pagan")})
    acquire(fifth.gm, fifth.cadoc, Manor, {"name": "Tisbury", "income": 1440})
    add_relative(fifth.gm, fifth.cadoc, Tie.PARENT, Stranger("Nest", 440, "woman"))
    succeed(fifth.gm, fifth.cadoc, Character.objects.get(name="Nest"))
    heir = newest_draft().choices
    assert (heir.name, heir.chosen("faith")) == ("Dame Nest", "Pagan")
    assert heir.chosen("class") == "Vassal knight"
