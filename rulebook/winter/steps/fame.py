"""The Glory that a knight earns each year by being who they are."""

from collections.abc import Mapping

from rulebook.money import PENCE_PER_POUND, in_pounds
from rulebook.sheet import Kind
from rulebook.winter.figures import Renown, YearlyGlory
from rulebook.winter.passage import Passage
from rulebook.words import figure

LOOKS = "APP"


def yearly_glory(passage: Passage) -> None:
    if yearly := passage.figures.glory:
        _for_character(passage, yearly)
        _for_land(passage, yearly)
    grade = passage.figures.upkeep.grades[passage.grade]
    living = grade.glory + grade.glory_a_pound * (passage.spent // PENCE_PER_POUND)
    working = f"{grade.glory_a_pound} for each £ spent" if grade.glory_a_pound else ""
    passage.award("living", f"{passage.grade} living", living, working)
    passage.say(f"Glory stands at {figure(passage.glory)}")


def _for_land(passage: Passage, yearly: YearlyGlory) -> None:
    rate, most = yearly.land_a_pound, yearly.most_from_land
    glory = min(max(passage.income, 0) // PENCE_PER_POUND * rate, most)
    working = f"{rate} for each £ of {in_pounds(passage.income)}, up to {most}"
    passage.award("land", "Land", glory, working)


def _for_character(passage: Passage, yearly: YearlyGlory) -> None:
    sheet = passage.sheet
    for ideal in passage.rules.preset.ideals.progress(sheet, passage.house.faith):
        if ideal.reached:
            passage.award(ideal.title, ideal.title, yearly.ideals.get(ideal.title, 0))
    for kind in (Kind.TRAIT, Kind.PASSION):
        _for_fame(passage, yearly, kind)
    if LOOKS in sheet:
        score = sheet.score(LOOKS)
        passage.award("looks", "Good looks", _worth(yearly.looks, score), f"{LOOKS} {score}")


def _for_fame(passage: Passage, yearly: YearlyGlory, kind: Kind) -> None:
    sheet = passage.sheet
    famous = passage.rules.preset.ideals.famous
    scores = {name: sheet.score(name) for name in sheet.names(kind)}
    worth = {
        name: _worth(yearly.fame, score) + yearly.fame_a_point * score * (score >= famous)
        for name, score in scores.items()
    }
    glory = sum(worth.values())
    working = ", ".join(
        f"{name} {scores[name]} gives {each}" for name, each in worth.items() if each
    )
    if yearly.most_fame is not None and glory > yearly.most_fame:
        glory, working = yearly.most_fame, f"{working}; at most {yearly.most_fame}"
    passage.award(kind, f"Famous {kind.heading.lower()}", glory, working)


def _worth(bands: Mapping[str, Renown], score: int) -> int:
    reached = [band for band in bands.values() if band.score <= score]
    return max(reached, key=lambda band: band.score).glory if reached else 0
