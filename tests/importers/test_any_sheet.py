from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importers import Reading, read_sheets
from characters.importers.fitting import Vocabulary, laid_over
from characters.importers.writing import as_text, found_on
from rulebook.presets import PRESETS
from rulebook.refusal import Refusal
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet, Stat
from tests.importers.sheets import gcs, read, read_all

seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)

FIFTH = PRESETS["fifth"].starting_sheet(SeededDice(0))
SCORES = st.dictionaries(
    st.sampled_from([stat.names[-1] for stat in FIFTH.stats]), st.integers(0, 30), min_size=1
)
LAYOUTS = ["{} {}", "{}: {}", "{} ({})", "**{}** {}", "{} [{}]", "{} = {}", "{} {} (old, 3 years)"]
BREAKS = ["\n", "\r\n", "\n\n", "\n- ", ", ", "; ", " | ", " · ", "\t", "   "]
PIECES = [
    *(
        "Sword",
        "Chaste",
        "Lustful",
        "Hate",
        "Name",
        "Glory",
        "Squire",
        "Traits",
        "Passions",
        "Stat",
    ),
    *("Value", "Directed", "follows", "O", "7", "20", "1,000", "+3", "²", "٣", "4d6", "½", "%00"),
    *' \n\t,;|/:-()[]«»*_"#',
]
JUMBLES = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
ODD_NAMES = (
    st.sampled_from(["Hawking", "Folklore", "Age", "Bow 2", "Skills", "Love Song", "Horse", "Name"])
    | JUMBLES
    | st.text(st.characters(codec="utf-8", exclude_characters="\0"))
).map(lambda name: name[:60].strip()).filter(bool)  # fmt: skip


def scores_in(sheet):
    return sheet["attributes"] | sheet["traits"] | sheet["passions"] | sheet["skills"]


def with_opposites(scores):
    pairs = (name for name in scores if FIFTH[name].opposite)
    return scores | {FIFTH.opposite(name): max(20 - scores[name], 0) for name in pairs}


@seeded
@given(SCORES, st.data())
def test_any_mix_of_layouts_gives_the_scores_written_and_no_others(scores, data):
    text = "Sir Kay\n" + "".join(
        data.draw(st.sampled_from(LAYOUTS)).format(*each) + data.draw(st.sampled_from(BREAKS))
        for each in scores.items()
    )
    sheet = read(text)
    assert (scores_in(sheet), sheet["unread"]) == (with_opposites(scores), [])


@seeded
@given(st.lists(SCORES, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_an_empty_cell_is_never_a_score(people, between):
    columns = sorted({name for scores in people for name in scores})
    rows = [["Name", *columns], *(["Kay", *(each.get(c, "") for c in columns)] for each in people)]
    sheets = read_all("\n".join(between.join(map(str, row)) for row in rows))
    assert list(map(scores_in, sheets)) == list(map(with_opposites, people))


@seeded
@given(st.integers(0, 40), st.integers(0, 30))
def test_a_gcs_skill_is_found_at_any_depth(depth, level):
    row = {"name": "Bow", "calc": {"level": level}}
    for _ in range(depth):
        row = {"name": "Group", "children": [row]}
    assert read(gcs(skills=[row]))["skills"] == {"Bow": level}


@settings(seeded, max_examples=400)
@given(JUMBLES | JUMBLES.map("Bow 3\n{}".format) | st.binary())
def test_anything_at_all_is_read_or_refused(source):
    with suppress(Refusal):
        assert all(0 <= n <= 99 for each in read_all(source) for n in scores_in(each).values())


@st.composite
def sheets(draw, usual):
    taken = {name.casefold() for name in usual.names()}
    odd = ODD_NAMES.filter(lambda name: name.casefold() not in taken)
    names = draw(st.lists(odd, min_size=6, max_size=6, unique_by=str.casefold))
    attribute = draw(st.sampled_from(["", *usual.names(Kind.ATTRIBUTE)]))
    trait = draw(st.sampled_from(["Proud", names[1]]))
    return Sheet([
        *draw(st.lists(st.sampled_from(usual.stats[5:]), max_size=6, unique=True)),
        *usual.stats[:5],
        *([] if trait != "Proud" else [usual["Proud"]]),
        Stat(Kind.TRAIT, names[0], draw(st.integers(-5, 25)), names[1]),
        Stat(Kind.DIRECTED, names[2], draw(st.integers(-9, 9)), base=trait),
        Stat(Kind.PASSION, names[3], draw(st.integers(0, 99))),
        Stat(Kind.COMBAT, names[4], 3, base=attribute),
        Stat(Kind.SKILL, names[5], 0),
    ])  # fmt: skip


@seeded
@given(st.sampled_from(list(PRESETS.values())), ODD_NAMES, st.data())
def test_a_sheet_written_out_reads_back_whatever_its_stats_are_called(preset, name, data):
    usual = preset.starting_sheet(SeededDice(0))
    sheet = Sheet(dict.fromkeys(data.draw(sheets(usual)).stats))
    (back,) = read_sheets(as_text(Reading(name, 1200, 30, found_on(sheet), {"lord": name})))
    assert (back.name, back.glory, back.age, back.details) == (name, 1200, 30, {"lord": name})
    vocabulary = Vocabulary(Sheet([]), usual, exact=True)
    scores = [vocabulary.place(found, *found.claims) for found in back.found]
    assert set(laid_over(Sheet([]), scores, usual).stats) == set(sheet.stats)
    assert back.unread == []
