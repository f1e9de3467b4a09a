"""Every address, found from the URL configuration, and who may use each."""

from functools import cache

from django.urls import get_resolver, reverse

SERVERS_OWNER = {"server's owner"}
GMS = {"gm"}
ITS_PLAYER = GMS | {"player"}
"""The player of the knight, or the author of the thing, that the address names."""
PLAYERS = ITS_PLAYER | {"other player"}
MEMBERS = PLAYERS | {"spectator"}
ACCOUNTS = MEMBERS | SERVERS_OWNER | {"another table's GM", "removed member"}
ANYONE = ACCOUNTS | {"anonymous"}

_STATED = [
    # Those that take a token are for anyone who holds it.
    (ANYONE, "sign_in sign_out set_up enter reset_password join health"),
    (ACCOUNTS, "home account password delete_account"),
    (ACCOUNTS, "new_campaign import_campaign archive_progress"),
    (SERVERS_OWNER, "all_accounts issue_reset set_owner"),
    # campaign
    (MEMBERS, "stream read entry seats leave house_rules rulings"),
    (ITS_PLAYER, "choose_style"),
    (GMS, "undo settings change_house_rule add_house_rule delete_campaign restore_campaign"),
    (GMS, "add_seat edit_seat remove_seat invite invite_to_seat revoke export_campaign"),
    # characters
    (MEMBERS, "roster stat_block glory accounts belongings manor family notes printed"),
    (MEMBERS, "portrait shield sheet_text"),
    (PLAYERS, "new_knight my_knight roll_knight begin_draft move_in blazon deleted_people"),
    (ITS_PLAYER, "edit give_sheet add_stat rename_stat remove_stat import_over"),
    (ITS_PLAYER, "enter_payment acquire alter part_with improve pull_down"),
    (ITS_PLAYER, "marry add_relative cut_tie change_marriage strike_marriage"),
    (ITS_PLAYER, "record_death retire name_heir delete_character bring_back"),
    (ITS_PLAYER, "write_notes arms hang_portrait take_down_portrait"),
    (ITS_PLAYER, "draft draft_step finish_draft give_up_draft"),
    (GMS, "set_check new_npc copy_npc waive grant_chips award_glory"),
    # rolls
    (MEMBERS, "table sheet odds adventure fight fight_rounds"),
    (PLAYERS, "dice first_aid"),
    (ITS_PLAYER, "roll invoke inspire end_mood answer_call spend note go_on flag"),
    (ITS_PLAYER, "damage stance strike roll_on"),
    (GMS, "glory_from check_from uncheck reveal withdraw find"),
    (GMS, "ask request passive reaction contest contest_odds"),
    (GMS, "new_adventure edit_adventure close_adventure reopen_adventure"),
    (GMS, "start_fight join_fight pair_off end_fight apply_round amend_round new_wound rest"),
    # winter
    (MEMBERS, "winter own_winter"),
    (ITS_PLAYER, "roll_winter winter_pick winter_choice winter_solo winter_ready"),
    (GMS, "open_winter put_off_winter close_winter reopen_winter finish_winters finish_winter"),
    (GMS, "paper_checks mark_household unmark_household winter_ruling"),
    # chronicle
    (MEMBERS, "chronicle annal book chronicle_markdown search"),
    (MEMBERS, "log log_csv log_json luck recap recap_markdown"),
    (PLAYERS, "add_to_chronicle"),
    (ITS_PLAYER, "strike_out put_back rewrite"),
]
POLICY = {name: admitted for admitted, names in _STATED for name in names.split()}


@cache
def all_routes():
    """By name, the arguments that each takes."""
    known = get_resolver().reverse_dict
    return {name: known[name][0][0][1] for name in known if isinstance(name, str)}


def routes():
    """Those inside a campaign."""
    return {name: taken for name, taken in all_routes().items() if "campaign_id" in taken}


def campaign_urls(table, **chosen):
    values = {
        "campaign_id": table.id,
        "character_id": table.cadoc.pk,
        "stat_id": table.cadoc.stats.get(name="Sword").pk,
        "seat_id": table.player.seat.pk,
        "kind": "skill",
        "year": 485,
        "place": 0,
        **chosen,
    }
    return {
        name: reverse(name, kwargs={each: values.get(each, 1) for each in arguments})
        for name, arguments in routes().items()
    }
