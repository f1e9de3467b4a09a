from rulebook.knights import new_knight
from rulebook.presets import FIFTH, GURPS, PRESETS, SIXTH
from rulebook.rules import Rules
from rulebook.sheet import Kind
from tests.rulebook.table import Always, knight_of, sheet_of

PAIRS = (
    "Chaste/Lustful Energetic/Lazy Forgiving/Vengeful Generous/Selfish Honest/Deceitful "
    "Just/Arbitrary Merciful/Cruel Modest/Proud {}/Worldly Prudent/Reckless Temperate/Indulgent "
    "Trusting/Suspicious Valorous/Cowardly"
)


def scores(preset, *kinds):
    sheet = sheet_of(preset)
    return {name: sheet.score(name) for name in sheet.names(*kinds)}


def listed(*rows):
    return {name: score for score, names in rows for name in names.split(", ")}


def test_attributes_start_at_12_with_con_15():
    for preset in (FIFTH, SIXTH):
        assert scores(preset, Kind.ATTRIBUTE) == listed((12, "SIZ, DEX, STR, APP"), (15, "CON"))
    assert scores(GURPS, Kind.ATTRIBUTE) == listed((12, "ST, DX, IQ, HT"))


def test_the_thirteen_pairs_start_even_except_valorous_15():
    for preset, piety in ((FIFTH, "Pious"), (SIXTH, "Spiritual"), (GURPS, "Pious")):
        pairs = ["/".join(stat.names) for stat in sheet_of(preset).of_kind(Kind.TRAIT)]
        assert pairs == PAIRS.format(piety).split()
        uneven = {name: score for name, score in scores(preset, Kind.TRAIT).items() if score != 10}
        assert uneven == {"Valorous": 15, "Cowardly": 5}


def test_each_preset_has_its_own_passions():
    assert scores(FIFTH, Kind.PASSION) == listed(
        (15, "Loyalty (Lord), Love (Family), Hospitality, Honor"), (3 * 4, "Hate (Saxons)")
    )
    assert scores(SIXTH, Kind.PASSION) == listed(
        (15, "Homage, Honor"),
        (10, "Love (Family), Hospitality, Station"),
        (5, "Devotion, Hate (Saxons)"),
    )
    assert scores(GURPS, Kind.PASSION) == listed(
        (15, "Homage, Love (Family), Hospitality, Honor"), (3 * 4, "Hate (Saxons)")
    )


def test_fifth_edition_skills_start_at_fixed_scores():
    assert scores(FIFTH, Kind.COMBAT) == listed(
        (10, "Battle, Horsemanship, Lance, Sword"),
        (6, "Spear"),
        (5, "Dagger"),
        (0, "Axe, Bow, Flail, Great Axe, Mace, Warflail"),
    )
    assert scores(FIFTH, Kind.SKILL) == listed(
        (10, "First Aid"),
        (5, "Awareness"),
        (3, "Courtesy, Falconry, Flirting, Gaming, Heraldry, Intrigue, Orate, Play, Recognize"),
        (2, "Dancing, Folk Lore, Hunting, Religion, Romance, Singing, Stewardship, Swimming"),
        (2, "Tourney"),
        (1, "Boating, Compose, Faerie Lore"),
        (0, "Read, Chirurgery"),
    )


def test_sixth_edition_skills_start_from_the_attributes():
    assert scores(SIXTH, Kind.COMBAT, Kind.SKILL) == listed(
        (5, "Awareness, Battle, Compose, Falconry, Gaming, Hunting, Recognize, Religion, Singing"),
        (5, "Stewardship"),
        (12 - 5, "Courtesy, Fashion, Flirting, Folklore, Intrigue, Orate"),
        (12 // 2, "Dancing, First Aid, Play Instrument, Horsemanship, Charge, Sword, Spear"),
        (12 // 2, "Hafted, Two-Handed Hafted, Bow, Crossbow, Thrown, Brawling"),
        (0, "Literacy"),
    )


def test_gurps_skills_start_at_their_defaults():
    iq, dx, ht = 10, 20, 30
    sheet = sheet_of(GURPS, IQ=iq, DX=dx, HT=ht)
    assert {name: sheet.score(name) for name in sheet.names(Kind.COMBAT, Kind.SKILL)} == listed(
        (iq, "Awareness"),
        (iq - 4, "Courtesy, First Aid"),
        (iq - 5, "Battle, Faerie Lore, Falconry, Folk Lore, Gaming, Heraldry, Hunting, Intrigue"),
        (iq - 5, "Orate, Recognize, Religion, Romance, Stewardship, Tourney"),
        (iq - 6, "Compose, Play"),
        (dx - 4, "Axe, Crossbow, Dagger, Great Spear, Javelin, Mace, Spear"),
        (dx - 5, "Boating, Bow, Dancing, Great Axe, Horsemanship, Lance, Shield, Sword"),
        (ht - 3, "Flirting, Singing, Swimming"),
    )


def test_no_two_stats_share_a_name():
    for preset in PRESETS.values():
        names = list(sheet_of(preset).names())
        assert len(names) == len(set(names))


def test_a_new_knight_is_21_with_the_glory_of_knighting_already_rewarded():
    for preset, glory in ((FIFTH, 1000 + 6 * 4 + 150), (SIXTH, 1000), (GURPS, 1000)):
        knight = knight_of(preset)
        assert (knight.age, knight.glory, knight.rewarded.number) == (21, glory, 1)


def test_knighting_gives_5_chips_wherever_chips_are_on():
    for preset in PRESETS.values():
        assert new_knight(Rules.of(preset, chips=True), Always(1)).chips == 5
        assert new_knight(Rules.of(preset, chips=False), Always(1)).chips == 0


def test_a_knight_with_a_past_has_had_the_rewards_of_that_glory():
    knight = knight_of(GURPS, age=40, glory=4500, chips=0)
    assert (knight.age, knight.glory, knight.chips, knight.rewarded.number) == (40, 4500, 0, 4)
