from campaign.access import visible_line
from characters.operations.arrivals import make_npcs
from characters.operations.awards import award
from rolls.facts.calls import Asked
from rolls.models import Effect
from rolls.operations import adventures, calls, rolling, sequels
from rolls.threads import Roll
from rulebook.outcomes import Outcome
from tests.benchmark.row import action, page, panel
from tests.benchmark.scenes import knight, named, party, rolled, stat
from tests.benchmark.world import STORY

failure = rolled(until=lambda fact: fact.outcome is Outcome.FAILURE)
success = rolled(until=lambda fact: fact.outcome is Outcome.SUCCESS)


def hidden_contest(world):
    npc = make_npcs(world.gm, template="bandit").about
    ours = Asked(who=world.knight.name, character=world.knight.pk, stats=("Sword",))
    theirs = Asked(who="A bandit", character=npc, stats=("Axe",), is_knight=False)
    return calls.start_contest(world.gm, ours, theirs).number


def with_chips(world):
    award(world.gm, knights=[world.knight], tally="chips", amount=3, reason="")


def unfinished(world):
    """A failed trait roll, which goes on to the opposite trait."""
    with_chips(world)
    return rolled("Valorous", -5, until=lambda fact: fact.outcome is Outcome.FAILURE)(world)


def checked(world):
    return rolled("Sword", 20, until=lambda fact: fact.earned)(world)


def request(world):
    return calls.request_rolls(world.gm, [world.knight], ["Awareness"]).number


def mood(world):
    effects = Effect.objects.filter(character=world.knight, present=True)
    while not effects.exists():
        entry = rolling.seek_inspiration(world.player, world.knight, "Honor", "Sword", 10)
        if Roll(visible_line(world.gm.seat, entry.number)).sequel:
            sequels.go_on(world.player, entry)
    return effects.latest("pk").pk


def current(world):
    return world.adventure.pk


def opened(world):
    return adventures.open_adventure(world.gm, world.name("Errand"), world.knights).adventure_id


def closed(world):
    adventure = world.campaign.adventures.get(pk=opened(world))
    adventures.close_adventure(world.gm, adventure, dict.fromkeys(party(world), 50))
    return adventure.pk


def past(world):
    finished = world.campaign.adventures.filter(is_open=False, present=True).order_by("pk")
    return world.chance.choice(finished.values_list("pk", flat=True))


CONTEST = {"knight": knight, "stat": "Sword", "their_stat": 12}
ADVENTURE = {"title": named("Errand"), "party": party}

ROLL = action("roll", knight, send={"stat": stat, "modifier": 0}, by="player")
SHEET = page("sheet", knight, by="player")

ROWS = [
    ROLL,
    SHEET,
    page("table", note="GM's screen"),
    page("table", by="player"),
    page("odds", knight, by="player"),
    panel("find", send={"find": "sax"}),
    panel("invoke", knight, by="player"),
    action("invoke", knight, send={"stat": "Honor", "motive": STORY}, by="player"),
    panel("inspire", knight, by="player"),
    action("inspire", knight, send={"passion": "Hospitality", "inspires": "Sword"}, by="player"),
    action("end_mood", knight, mood, by="player"),
    panel("dice", by="player"),
    action("dice", send={"dice": "4d6+2"}, by="player"),
    action("answer_call", request, 0, send={"stat": "Awareness"}, by="player"),
    panel("spend", failure, send={"outcome": "success"}, by="player"),
    action("spend", failure, send={"outcome": "success", "passion": "Honor"}, given=with_chips),
    panel("note", rolled(), by="player"),
    action("note", rolled(), send={"label": "Attempted", "text": STORY}, by="player"),
    panel("glory_from", success),
    action("glory_from", success, send={"amount": 10}),
    action("go_on", unfinished, by="player"),
    action("flag", success, by="player"),
    action("check_from", success),
    action("uncheck", checked),
    action("reveal", rolled(secret=True)),
    action("withdraw", request),
    action("ask", send={"stat": "Awareness"}),
    panel("request"),
    action("request", send={"stat": "Awareness", "knights": party, "stakes": STORY}),
    panel("passive"),
    action("passive", send={"stat": "Awareness", "difficulty": 0, "knights": party}),
    panel("reaction"),
    action("reaction", send={"npc": "The porter", "knight": knight}),
    panel("contest"),
    action("contest", send=CONTEST),
    action("answer_call", hidden_contest, 0, send={"stat": "Sword"}, by="player", note="an NPC's"),
    panel("contest_odds", send=CONTEST),
    page("adventure", current),
    page("adventure", past, note="unread, from years ago"),
    panel("new_adventure"),
    action("new_adventure", send=ADVENTURE),
    panel("edit_adventure", current),
    action("edit_adventure", opened, send=ADVENTURE),
    panel("close_adventure", current),
    action("close_adventure", opened, send={"glory": 50}),
    action("reopen_adventure", closed),
]
