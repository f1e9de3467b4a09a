from django.urls import include, path

from campaign.fact import Fact
from campaign.views import log
from characters.views import imports, people
from rolls.facts.calls import Called
from rolls.facts.rolls import Judged, Rolled
from rolls.operations.calls import withdraw
from rolls.operations.fights import fell_if_unconscious, felling
from rolls.operations.results import check_from, flag, remove_check_from, reveal
from rolls.operations.sequels import go_on
from rolls.views import adventures, blows, calls, deleting, fights, results, sheet, table, wounds

_person = [
    path("", sheet.sheet, name="sheet"),
    path("edit/", people.edit, {"fell": fell_if_unconscious}, name="edit"),
    path("import/", imports.import_over, {"fell": fell_if_unconscious}, name="import_over"),
    path("roll/", sheet.roll, name="roll"),
    path("odds/", sheet.odds, name="odds"),
    path("invoke/", sheet.invoke, name="invoke"),
    path("inspire/", sheet.inspire, name="inspire"),
    path("moods/<id:effect_id>/end/", sheet.end_mood, name="end_mood"),
    path("delete/", deleting.delete, name="delete_character"),
    path("bring-back/", deleting.bring_back, name="bring_back"),
    path("damage/", wounds.damage, name="damage"),
    path("wounds/new/", wounds.new_wound, name="new_wound"),
    path("wounds/<id:wound_id>/aid/", wounds.first_aid, name="first_aid"),
]

_entry = [
    path("undo/", log.undo, {"watch": felling}, name="undo"),
    path("answer/<id:place>/", results.answer_call, name="answer_call"),
    path("spend/", results.spend, name="spend"),
    path("note/", results.note, name="note"),
    path("glory/", results.glory, name="glory_from"),
    path("go-on/", results.players_tap, {"deed": go_on, "to": Rolled}, name="go_on"),
    path("flag/", results.players_tap, {"deed": flag, "to": Rolled}, name="flag"),
    path("check/", results.gms_tap, {"deed": check_from, "to": Fact}, name="check_from"),
    path("uncheck/", results.gms_tap, {"deed": remove_check_from, "to": Judged}, name="uncheck"),
    path("reveal/", results.gms_tap, {"deed": reveal, "to": Fact}, name="reveal"),
    path("withdraw/", results.gms_tap, {"deed": withdraw, "to": Called}, name="withdraw"),
    path("roll-on/", blows.roll_on, name="roll_on"),
    path("apply/", blows.apply, name="apply_round"),
    path("amend/", blows.amend, name="amend_round"),
]

_fight = [
    path("", fights.fight, name="fight"),
    path("rounds/", fights.rounds, name="fight_rounds"),
    path("join/", fights.join, name="join_fight"),
    path("pairs/", fights.pair_off, name="pair_off"),
    path("end/", fights.end, name="end_fight"),
    path("<id:place>/", fights.stance, name="stance"),
    path("<id:place>/strike/", blows.strike, name="strike"),
]

_adventure = [
    path("", adventures.adventure, name="adventure"),
    path("edit/", adventures.edit_adventure, name="edit_adventure"),
    path("close/", adventures.close_adventure, name="close_adventure"),
    path("reopen/", adventures.reopen_adventure, name="reopen_adventure"),
]

urlpatterns = [
    path("people/<id:character_id>/", include(_person)),
    path("", table.table, name="table"),
    path("log/<id:number>/", include(_entry)),
    path("people/deleted/", deleting.deleted, name="deleted_people"),
    path("find/", table.find, name="find"),
    path("dice/", sheet.dice, name="dice"),
    path("ask/", calls.ask, name="ask"),
    path("request/", calls.request_rolls, name="request"),
    path("passive/", calls.passive, name="passive"),
    path("reaction/", calls.reaction, name="reaction"),
    path("contest/", calls.contest, name="contest"),
    path("contest/odds/", calls.contest_odds, name="contest_odds"),
    path("rest/", wounds.rest, name="rest"),
    path("fights/new/", fights.start, name="start_fight"),
    path("fights/<id:number>/", include(_fight)),
    path("adventures/new/", adventures.new_adventure, name="new_adventure"),
    path("adventures/<id:adventure_id>/", include(_adventure)),
]
