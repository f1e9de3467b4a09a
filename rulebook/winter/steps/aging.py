from itertools import product

from rulebook.outcomes import Outcome
from rulebook.sheet import Kind
from rulebook.winter.figures import Decline, Wear
from rulebook.winter.passage import Passage, Why
from rulebook.words import again, count

OLD_AGE = "of old age"


def grow_older(passage: Passage) -> None:
    aging, age = passage.figures.aging, passage.house.age + 1
    passage.say(f"Turns {age}")
    if age < aging.starts_at or passage.figures.health not in passage.sheet:
        return
    if aging.decline:
        _decline(passage, aging.decline)
    if aging.wear:
        _wear(passage, aging.wear)
    spent = _attributes_at(passage, aging.dead_at)
    if not spent or passage.head.id in passage.dead:
        return
    sheet = passage.sheet
    if not passage.kill(passage.head, OLD_AGE, Why(f"{spent[0]} is {sheet.score(spent[0])}")):
        for name in spent:
            passage.move(name, aging.dead_at + 1 - sheet.score(name), Why("spared by the GM"))


def _decline(passage: Passage, decline: Decline) -> None:
    health = passage.figures.health
    rolls, why = passage.consult("rolls", "aging", decline.rolls)
    passage.say(count(rolls, "stat-loss roll"), why)
    for number in range(1, rolls + 1):
        name, why = passage.consult(f"loss/{number}", "stat loss", decline.losses)
        if name not in passage.sheet:
            passage.say("Nothing is lost", why)
        elif name != health and decline.floor and passage.sheet.score(name) <= decline.floor:
            passage.move(health, -decline.points, why.then(f"{name} can fall no further"))
        else:
            passage.move(name, -_loss(passage, decline, name), why)

    if frail := passage.figures.aging.bedridden_by(passage.sheet):
        why = Why(f"{frail} is {decline.bedridden_at} or less")
        passage.befall("bedridden", f"{passage.head.name} is bedridden", why)
    left = passage.sheet.score(health)
    if decline.failing_at and passage.figures.aging.dead_at < left <= decline.failing_at:
        face, why = passage.roll("failing", "failing health", decline.failing)
        if face > left:
            passage.kill(passage.head, OLD_AGE, why.then(f"over {health} {left}"))
        else:
            passage.say("Lives on", why.then(f"not over {health} {left}"))


def _loss(passage: Passage, decline: Decline, name: str) -> int:
    if decline.floor and name != passage.figures.health:
        return min(decline.points, passage.sheet.score(name) - decline.floor)
    return decline.points


def _wear(passage: Passage, wear: Wear) -> None:
    health, sheet = passage.figures.health, passage.sheet
    for name, nth in product(sheet.names(Kind.ATTRIBUTE), range(1, wear.rolls + 1)):
        outcome, total, why = passage.test(again(name, nth), health, sheet.score(health))
        if outcome is Outcome.FUMBLE or total >= wear.fumble_from:
            passage.move(name, -wear.fumble, why)
        elif outcome.succeeds:
            passage.say(f"{name} holds", why)
        else:
            passage.move(name, -wear.failure, why)


def _attributes_at(passage: Passage, most: int) -> list[str]:
    sheet = passage.sheet
    return [name for name in sheet.names(Kind.ATTRIBUTE) if sheet.score(name) <= most]
