"""A GM and two players go through every kind of roll, each on their own device."""

from playwright.sync_api import expect

from tests.browser import PHONE

CADOC, ELEN = "Sir Cadoc", "Dame Elen"


def sit_down(venue, preset):
    """Sir Cadoc's player has a laptop and Dame Elen's a phone. Both roll their own dice."""
    gm = venue.gm(preset)
    cadoc, elen = venue.player(gm, "Perrin", CADOC), venue.player(gm, "Isaura", ELEN, PHONE)
    gm.post(f"{gm.home}people/new-npc/", name="Wulfmar", shown=2)
    for person in gm, cadoc, elen:
        person.visit()
    for player in cadoc, elen:
        player.use_own_dice()
    return gm, cadoc, elen


def answer(player, stat, *faces):
    player.tap(f"Roll {stat}", player.waiting)
    player.show_dice(*faces)


def all_see(people, card, *texts):
    for person in people:
        person.sees(*texts, within=person.cards.filter(has_text=card).first)


def start_contest(gm, fields, chances):
    gm.tap("Contest")
    gm.fill(fields, gm.panel)
    gm.sees(chances, within=gm.panel)
    gm.tap("Start the contest")


def go_offline(player):
    player.may_lose_the_connection()
    player.context.set_offline(True)
    expect(player.page.locator("#connection")).to_contain_text("Connection lost")


def come_back(player):
    player.context.set_offline(False)
    expect(player.page.locator("#connection")).to_be_empty()


def test_requests_and_contests_across_both_d20_styles(venue):
    table = gm, cadoc, elen = sit_down(venue, "fifth")
    elen.tap("switch to roll-high")

    # A choice of stats, with a modifier and stakes. One player misses the request.
    go_offline(elen)
    request = {"Stat": "Awareness", "Or": "Hunting", "Modifier": 5, "Stakes": "An ambush"}
    gm.use("Ask for a roll", request, "Ask")
    cadoc.sees("An ambush", "Roll Awareness 10 50%", "Roll Hunting 7 35%", within=cadoc.waiting)
    answer(cadoc, "Awareness", 4)
    all_see([gm, cadoc], "An ambush", "4, under 10", f"Waiting for {ELEN}.")
    come_back(elen)
    answer(elen, "Hunting", 13)
    all_see(table, "An ambush", "4, under 10", "13 + 7 = 20, not over 20")
    expect(elen.cards.filter(has_text="An ambush")).to_have_count(1)

    # One tap asks everyone, and the GM rolls for someone who is out of the room.
    gm.tap("Ask for Battle")
    answer(cadoc, "Battle", 10)
    expect(gm.control(f"Roll Battle 10 for {CADOC}", gm.answer)).to_have_count(0)
    gm.tap(f"Roll Battle 10 for {ELEN}", gm.waiting)
    all_see(table, "asks for Battle", "Exactly 10", f"{ELEN} · Battle 10")
    expect(elen.waiting).to_be_empty()

    gm.use("Ask for a roll", {"Stat": "Horsemanship", "One knight rolls for them all": True}, "Ask")
    answer(elen, "Horsemanship", 15)
    all_see(table, "One knight rolls Horsemanship", "For the whole party: success.")
    expect(cadoc.waiting).to_be_empty()

    # At 10 against 10, both fail a quarter of the time and tie in 10 ways of 400: 145 wins each.
    duel = {"Knight": CADOC, "Stat": "Sword", "Against": ELEN}
    start_contest(gm, duel, f"{CADOC} 36%, {ELEN} 36%")
    answer(cadoc, "Sword", 7)
    answer(elen, "Sword", 18)
    all_see(table, "Contest", f"{ELEN} wins. {CADOC} has a partial success.")
    start_contest(gm, duel | {"Stat": "Lance"}, "36%")
    answer(cadoc, "Lance", 6)
    answer(elen, "Lance", 16)
    all_see(table, "Lance against Lance", "A tie.")

    # An NPC's die is rolled for the GM, unless the GM has dice of their own.
    start_contest(gm, duel | {"Against": "Wulfmar"}, "Wulfmar 36%")
    answer(cadoc, "Sword", 3)
    all_see(table, "against Wulfmar", "Wulfmar · Sword 10")
    gm.use_own_dice()
    start_contest(gm, {"Knight": ELEN, "Stat": "Sword", "Their stat or number": 10}, "36%")
    answer(elen, "Sword", 5)
    gm.tap("Roll Level 10 for the opposition", gm.waiting)
    gm.show_dice(11)
    all_see(table, "against the opposition", "Both fail, and nobody wins.")


def test_the_gms_own_rolls_on_the_d20(venue):
    table = gm, cadoc, elen = sit_down(venue, "fifth")
    elen.tap("switch to roll-high")
    cadoc.edit({"Awareness": 12})
    gm.use_own_dice()

    passive = {"Stat": "Awareness", "Some difficulty: needs 12 (−2)": True}
    gm.use("Passive", passive, "See who passes")
    gm.sees(f"Passes {CADOC}, at 12", f"Misses {ELEN}, at 5", within=gm.answer)

    gm.use("Reaction", {"Who reacts": "The abbot", "To": CADOC}, "Roll the reaction")
    gm.show_dice(2, 3, 3)
    all_see(table, "The abbot meets", "level 10", "Good reaction")
    influence = {"Who reacts": "The reeve", "To": ELEN, "Influence roll": "Courtesy"}
    gm.use("Reaction", influence, "Roll the reaction")
    answer(elen, "Courtesy", 20)
    all_see(table, "The reeve meets", "level 15", "Courtesy +5")

    # A later roll shows that the players' pages are up to date, and still without the secret.
    gm.fill({"Secret": True}, gm.page.locator("#switches"))
    gm.tap(f"Roll Sword for {CADOC}")
    gm.show_dice(10)
    gm.sees("GMs only", "Critical", within=gm.card("Sword 10"))
    elen.use("Loose dice", {"Dice": "4d6+2", "What for": "A falling beam"}, "Roll the dice")
    elen.show_dice(1, 2, 3, 6)
    all_see(table, "A falling beam", "Total 14")
    expect(cadoc.cards.filter(has_text="Sword 10")).to_have_count(0)
    expect(cadoc.cards.filter(has_text="Passive")).to_have_count(0)
    cadoc.has("Sword", 10)
    gm.tap("Reveal", gm.card("Sword 10"))
    all_see(table, f"{CADOC} · Sword 10", "Critical")
    cadoc.has("Sword", 10, "✓")


def test_traits_passions_and_what_follows_a_result_on_the_d20(venue):
    table = gm, cadoc, elen = sit_down(venue, "fifth")
    elen.tap("switch to roll-high")

    motive = {"Trait or passion": "Hospitality 15", "What it moves you to do": "Shelters a foe"}
    elen.use("Invoke a motive", motive, "Invoke")
    gm.tap("Tick", gm.card("Shelters a foe"))
    elen.has("Hospitality", 15, "✓")

    cadoc.roll("Merciful", 14)
    cadoc.tap("Go on to Cruel")
    cadoc.show_dice(3)
    all_see(table, "Merciful 10", "Failure", "Acts on Cruel.")

    cadoc.tap("Edit")
    suspicion = {"Trait": "Suspicious", "Toward": "Saxons", "Modifier": 4}
    cadoc.use("Add to directed traits", suspicion, "Add")
    cadoc.visit()
    cadoc.use_own_dice()
    gm.use("Ask for a roll", {"Stat": "Suspicious", ELEN: False}, "Ask")
    answer(cadoc, "Suspicious (Saxons) 14", 12)
    all_see(table, "asks for Suspicious", "Suspicious (Saxons) +4", "12, under 14")

    inspiration = {"Passion": "Honor 15", "To inspire": "Sword 10"}
    elen.use("Seek inspiration", inspiration, "Roll for inspiration")
    elen.show_dice(10)
    gm.sees("Inspired: Sword +10", within=gm.page.locator("#party"))
    elen.roll("Sword", 5)
    all_see(table, "Sword 20", "Inspired +10", "5 + 20 = 25, over 20")
    elen.tap("End Inspired")
    expect(elen.stat("Sword")).to_contain_text("50%")
    cadoc.use("Seek inspiration", inspiration, "Roll for inspiration")
    cadoc.show_dice(17)
    cadoc.has("Honor", 14)
    cadoc.roll("Lance", 8)
    all_see(table, "Lance 5", "Disheartened −5", "8, over 5")

    cadoc.use("Add a note", {"Attempted": True, "Note": "To unhorse him"}, "Add note", cadoc.answer)
    gm.use("Complication", {"Note": "The girth snaps"}, "Add note", gm.card("Lance 5"))
    all_see(table, "Lance 5", "Attempted: To unhorse him", "Complication: The girth snaps")
    stroke = gm.card("Sword 20")
    gm.tap(stroke.locator(".number").first)
    gm.use("Award Glory", {}, "Award", stroke)
    elen.sees("Glory 1,005")


def test_every_kind_of_roll_on_3d6(venue):
    table = gm, cadoc, elen = sit_down(venue, "gurps")
    gm.use_own_dice()

    go_offline(elen)
    gm.use("Ask for a roll", {"Stat": "Awareness", "Modifier": -2, "Stakes": "An ambush"}, "Ask")
    cadoc.sees("Roll Awareness 10 50%", within=cadoc.waiting)
    come_back(elen)
    answer(elen, "Awareness", 2, 3, 4)
    all_see(table, "An ambush", "For the whole party: success.")
    elen.has("Awareness", 12, "/")
    expect(cadoc.waiting).to_be_empty()
    cadoc.has("Awareness", 12)

    gm.use("Passive", {"Stat": "Awareness", "Experts only: needs 15 (−5)": True}, "See who passes")
    gm.sees(f"Misses {CADOC}, at 12", within=gm.answer)
    gm.use("Reaction", {"Who reacts": "The abbot", "To": ELEN}, "Roll the reaction")
    gm.show_dice(6, 5, 3)
    all_see(table, "The abbot meets", "Bad reaction")

    # Chips decide a contest afresh, and undoing the spend gives back the chips and the verdict.
    start_contest(gm, {"Knight": CADOC, "Stat": "DX", "Against": ELEN}, "Chance to win")
    answer(cadoc, "DX", 3, 4, 4)
    answer(elen, "DX", 4, 4, 5)
    all_see(table, "Contest", f"{CADOC} wins.")
    elen.buy("Success", "Honor")
    all_see(table, "Contest", "Success by 2", f"{ELEN} wins.")
    elen.sees("4 chips")
    elen.has("Honor", 15, "/")
    spend = gm.card("Contest").locator(".line", has_text="through Honor").last
    gm.use("Undo", {"Why": "Not a matter of honour"}, "Undo", spend)
    all_see(table, "Contest", "Undone: Not a matter of honour (Gwen)", f"{CADOC} wins.")
    elen.sees("5 chips")
    elen.has("Honor", 15)
    expect(elen.control("Success for 1 chip", elen.answer)).to_be_visible()
    expect(elen.page.get_by_role("link", name="Undo", exact=True)).to_have_count(0)

    cadoc.use("Invoke a motive", {"Trait or passion": "Valorous 15"}, "Invoke")
    all_see(table, "acts on", "Valorous 15")
    cadoc.roll("Merciful", 6, 6, 6)
    cadoc.has("Merciful", 10, "✳")
    expect(cadoc.control("Go on to")).to_have_count(0)
    cadoc.tap("Flag a mis-tap")
    gm.tap("Undo the roll")
    cadoc.has("Merciful", 10)
    expect(cadoc.control("Failure for", cadoc.answer)).to_have_count(0)

    gm.fill({"Secret": True}, gm.page.locator("#switches"))
    gm.tap(f"Roll Intrigue for {ELEN}")
    gm.show_dice(1, 1, 2)
    gm.use("Grant chips", {"Chips each": 2}, "Grant chips")
    elen.sees("7 chips")
    elen.has("Intrigue", 7)
    gm.tap("Reveal", gm.card("Intrigue 7"))
    elen.has("Intrigue", 7, "X")

    cadoc.use("Loose dice", {"Dice": "2d6+3"}, "Roll the dice")
    cadoc.show_dice(4, 5)
    all_see(table, "2d6+3", "Total 12")
