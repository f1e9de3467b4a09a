import pytest

from tests.importers.sheets import BLOCK, read


def test_a_block_reads_as_a_person_reads_it():
    assert read(BLOCK) == {
        "name": "Dame Ysolt of the Fens",
        "glory": 2340,
        "attributes": {"SIZ": 11, "DEX": 15, "STR": 12, "CON": 13, "APP": 16},
        "traits": {"Merciful": 6, "Cruel": 14, "Valorous": 17, "Cowardly": 3},
        "passions": {"Hate (Picts)": 13, "Wanderlust": 11},
        "skills": {"Sword": 19, "Falconry": 9, "Broadsword": 12},
        "unread": ["Modest (sometimes)", "Hunting 8 or Hunting 11?"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Just 12 / Arbitrary 8",
        "Just 12/8 Arbitrary",
        "Just/Arbitrary 12/8",
        "Arbitrary / Just: 8 / 12",
        "Just/Arbitrary (12/8)",
        "Just/Arbitrary 12",
        "Just (12)/Arbitrary (8)",
        "Arbitrary 8 / Just 12",
        "Just 12/8",
        "Just 12 / Arbitary 8",
        "Arbitrary 8",
        "| Just | 12 | 8 | Arbitrary |",
        "| Just | 12 | / | Arbitrary | 8 |",
        "| Trait | Score | Opposite | Score |\n|-|--|--|--|\n| Just | 12 | Arbitrary | 8 |",
        "| Just/Arbitrary | 12/8 |",
        "**Just** 12 ★ / *Arbitrary* 8 – a fair judge, they say",
    ],
)
def test_a_pair_in_any_layout(text):
    sheet = read(f"Sir Kay\n{text}")
    assert (sheet["traits"], sheet["skills"]) == ({"Just": 12, "Arbitrary": 8}, {})
    assert sheet["unread"] == []


@pytest.mark.parametrize(
    "text",
    [
        "size 14, First aid 9",
        "SIZ14 First Aid 9",
        "SIZ=14; First-Aid=9",
        "SIZ - 14\nFirst Aid – 9",
        "SIZ 14 - First Aid 9",
        "SIZ [14]\tFirst Aid (9)",
        "1. SIZ 14\n2. First Aid ....... 9",
        "* __SIZ:__ 14 (big, for a page)\n• First Aid 7+2",
        "[b]SIZ[/b] 14\n- [x] First Aid 9*",
        "14 SIZ, 9 First Aid",
        "| SIZ | First Aid | HP |\n|:-:|:-:|:-:|\n| 14 | 9 | 28 |",
        "SIZ\tFirst Aid\n14\t9",
        "SIZ   First Aid\n14    9",
        "SIZ\n14\nFirst Aid\n9",
        "| Stat | Value |\n|---|---|\n| SIZ | 14 |\n| First Aid | 9 |",
        "**Attributes** SIZ 14\n### Notable skills\nFirst Aid 9",
    ],
)
def test_scores_in_any_layout(text):
    sheet = read(f"# Sir Kay\n\n{text}")
    assert (sheet["name"], sheet["unread"]) == ("Sir Kay", [])
    assert (sheet["attributes"], sheet["skills"]) == ({"SIZ": 14}, {"First Aid": 9})


@pytest.mark.parametrize(
    "opening",
    [
        "Sir Kay\nGlory 1,250",
        "**Sir Kay** (Glory 1250)",
        "Sir Kay, Glory: 1.250",
        "Sir Kay – Glory 1 250",
        "Name: Sir Kay | Glory: 1250",
        "Our knights\n\nSir Kay\nTotal Glory 1250",
        "Glory Awarded: 50\nName: Sir Kay\nGlory: 1250",
    ],
)
def test_the_name_and_glory(opening):
    sheet = read(f"{opening}\nSword 15")
    assert (sheet["name"], sheet["glory"], sheet["skills"]) == ("Sir Kay", 1250, {"Sword": 15})


@pytest.mark.parametrize("name", ["Bandit 2", "Squire Tom", "Kay, the Seneschal", "Kay (the Tall)"])
def test_a_name_is_kept_whole(name):
    sheet = read(f"{name}\nSword 15")
    assert (sheet["name"], sheet["skills"]) == (name, {"Sword": 15})


@pytest.mark.parametrize(
    "text",
    [
        "Lance",
        "Lance: ?",
        "Lance 12.5",
        "Lance 10-12",
        "Lance +2",
        "Lance 2 (-5)",
        "Lance 150",
        "Lance 4d6",
        "Armour 10",
        "Glory Awarded 25",
        "Glory 1,200 (+150)",
        "Born 463",
        "Chivalry Bonus 3",
        "He has 3 sons",
        "Proud (of his hair) 14",
    ],
)
def test_what_is_no_score_is_listed_and_never_becomes_one(text):
    sheet = read(f"Sir Kay\nSword 15\n{text}")
    assert (sheet["skills"], sheet["traits"], sheet["passions"]) == ({"Sword": 15}, {}, {})
    assert (sheet["glory"], sheet["unread"]) == (None, [text])


def test_an_empty_cell_moves_no_other():
    sheet = read("| SIZ | DEX | STR |\n| 14 | | 9 |")
    assert (sheet["attributes"], sheet["unread"]) == ({"SIZ": 14, "STR": 9}, ["DEX"])


@pytest.mark.parametrize(
    "squire",
    [
        "Squire\nFirst Aid 6\nBattle 2\nGlory 40",
        "Squire: Tom\nFirst Aid 6\nBattle 2",
        "Squire (Tom): First Aid 6, Battle 2",
        "## Squire\n### Skills\nFirst Aid 6\nBattle 2",
        "Horse:\nSIZ 34\n\nSkills: Battle 2",
    ],
)
def test_a_squire_or_a_horse_is_someone_else(squire):
    sheet = read(f"Sir Kay\nSIZ 14\nFirst Aid 12\nSword 15\n\n{squire}\n\n## Passions\nHonor 16")
    assert (sheet["attributes"], sheet["skills"]) == ({"SIZ": 14}, {"First Aid": 12, "Sword": 15})
    assert (sheet["passions"], sheet["glory"]) == ({"Honor": 16}, None)
    assert "Battle 2" in " ".join(sheet["unread"])


def test_naming_a_horse_does_not_end_the_knights_list():
    assert read("Sir Kay\nSIZ 14\nHorse: Charger\nSword 15")["skills"] == {"Sword": 15}


def test_passions_run_on_into_skills():
    sheet = read("Passions: Loyalty Lord 15, Envy 9, honour 14, Love: family 12, Bow 4, Brewing 7")
    assert sheet["passions"] == {"Loyalty (Lord)": 15, "Envy": 9, "Honor": 14, "Love (Family)": 12}
    assert sheet["skills"] == {"Bow": 4, "Brewing": 7}


def test_names_that_are_one_stat_and_names_that_are_two():
    sheet = read("Spiritual 12, Pious 12, Worldy 8, Folk Lore 5, Folklore 5, Lance 9, Charge 11")
    assert sheet["traits"] == {"Spiritual": 12, "Worldly": 8}
    assert sheet["skills"] == {"Folk Lore": 5, "Lance": 9, "Charge": 11}


def test_a_pair_totals_20_until_one_side_passes_it():
    sheet = read("Valorous 0 / Cowardly 22\nJust 12 / Arbitrary 12")
    assert sheet["traits"] == {"Valorous": 0, "Cowardly": 22}
    assert sheet["unread"] == ["Just 12 or Arbitrary 12?"]


def test_a_directed_trait_is_not_the_trait():
    sheet = read("Suspicious 11\nSuspicious (Saxons) +5\nMerciful toward Picts −3")
    assert sheet["traits"] == {"Trusting": 9, "Suspicious": 11}
    assert sheet["directed"] == {"Suspicious (Saxons)": 5, "Merciful (Picts)": -3}
