from django.urls import include, path

from characters.views import family, holdings, imports, making, papers, people, roster, stats

_person = [
    path("check/<id:mark>/", people.set_check, name="set_check"),
    path("block/", roster.stat_block, name="stat_block"),
    path("copy/", roster.copy_npc, name="copy_npc"),
    path("give-sheet/", stats.give_sheet, name="give_sheet"),
    path("add/<slug:kind>/", stats.add_stat, name="add_stat"),
    path("stats/<id:stat_id>/", stats.rename_stat, name="rename_stat"),
    path("stats/<id:stat_id>/remove/", stats.remove_stat, name="remove_stat"),
    path("glory/", holdings.glory, name="glory"),
    path("accounts/", holdings.accounts, name="accounts"),
    path("accounts/new/", holdings.enter_payment, name="enter_payment"),
    path("belongings/", holdings.belongings, name="belongings"),
    path("belongings/<slug:kind>/", holdings.acquire, name="acquire"),
    path("belongings/<slug:kind>/<id:holding_id>/", holdings.alter, name="alter"),
    path("belongings/<slug:kind>/<id:holding_id>/remove/", holdings.part_with, name="part_with"),
    path("manors/<id:manor_id>/", holdings.accounts, name="manor"),
    path("manors/<id:manor_id>/improve/", holdings.improve, name="improve"),
    path("improvements/<id:improvement_id>/remove/", holdings.pull_down, name="pull_down"),
    path("family/", family.family, name="family"),
    path("family/marry/", family.marry, name="marry"),
    path("family/add/<slug:tie>/", family.add_relative, name="add_relative"),
    path("family/cut/<id:other_id>/", family.cut_tie, name="cut_tie"),
    path("marriages/<id:marriage_id>/", family.change_marriage, name="change_marriage"),
    path("marriages/<id:marriage_id>/remove/", family.strike_marriage, name="strike_marriage"),
    path("death/", family.record_death, name="record_death"),
    path("retire/", family.retire, name="retire"),
    path("heir/", family.name_heir, name="name_heir"),
    path("notes/", papers.notes, name="notes"),
    path("notes/<id:audience>/", papers.write_notes, name="write_notes"),
    path("arms/", papers.arms, name="arms"),
    path("portrait/", papers.hang_portrait, name="hang_portrait"),
    path("portrait/remove/", papers.take_down_portrait, name="take_down_portrait"),
    path("portrait/<slug:digest>.webp", papers.portrait, name="portrait"),
    path("text/", imports.sheet_text, name="sheet_text"),
    path("print/", papers.printed, name="printed"),
]

_draft = [
    path("", making.resume, name="draft"),
    path("steps/<slug:key>/", making.step, name="draft_step"),
    path("waive/", making.waive, name="waive"),
    path("finish/", making.finish, name="finish_draft"),
    path("give-up/", making.give_up, name="give_up_draft"),
]

urlpatterns = [
    path("people/", roster.roster, name="roster"),
    path("people/new-knight/", people.new_knight, name="new_knight"),
    path("people/mine/", people.my_knight, name="my_knight"),
    path("people/new-npc/", roster.new_npc, name="new_npc"),
    path("people/import/", imports.move_in, name="move_in"),
    path("people/roll-knight/", making.roll_knight, name="roll_knight"),
    path("people/<id:character_id>/", include(_person)),
    path("drafts/new/", making.begin, name="begin_draft"),
    path("drafts/<id:draft_id>/", include(_draft)),
    path("shield.svg", papers.shield, name="shield"),
    path("blazon/", papers.blazon, name="blazon"),
    path("chips/", people.award, {"tally": "chips"}, name="grant_chips"),
    path("glory/", people.award, {"tally": "glory"}, name="award_glory"),
]
