"""The words on a sheet: stats in their many spellings, headings, and what is neither."""

import re

from rulebook.presets import PRESETS
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Stat


def letters(name: str) -> str:
    """A name without the case, spaces and punctuation that writers differ on."""
    return re.sub(r"[\W_]", "", name.casefold())


def _words(names: str) -> frozenset[str]:
    return frozenset(map(letters, names.split(",")))


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {other: usual for usual, others in spellings.items() for other in _words(others)}


_SPELLINGS = _table({
    "SIZ": "Size", "DEX": "Dexterity", "STR": "Strength", "CON": "Constitution",
    "APP": "Appearance, Appeal", "IQ": "Intelligence", "HT": "Health",
    "Modest": "Humble", "Valorous": "Valourous, Valor, Valour", "Worldly": "Worldy",
    "Vengeful": "Vengful", "Merciful": "Mercyful, Mercifull", "Deceitful": "Decietful",
    "Honor": "Honour", "Hate": "Hatred", "Amor": "Amour",
    "Recognize": "Recognise", "Falconry": "Hawking", "Flirting": "Flirt", "Dancing": "Dance",
    "Singing": "Sing", "Hunting": "Hunt", "Swimming": "Swim", "Orate": "Oratory",
    "Faerie Lore": "Fairy Lore, Faery Lore", "Chirurgery": "Chirurgy",
})  # fmt: skip
_ACROSS_EDITIONS = {"spiritual": "pious"}
_PASSIONS = _words(
    "Loyalty, Love, Hate, Homage, Fealty, Honor, Hospitality, Station, Devotion, Fear, Concern,"
    "Amor, Adoration, Chivalry, Duty"
)
_STATS = [
    stat._replace(value=0, base="")
    # The first preset comes last, so that Worldly alone is paired with Pious.
    for preset in reversed(PRESETS.values())
    for stat in preset.starting_sheet(SeededDice(0)).stats
    if stat.kind is not Kind.PASSION
]
_BY_LETTERS = {letters(name): (stat, name) for stat in _STATS for name in stat.names}
_BY_NAME = {name.casefold(): (stat, name) for stat in _STATS for name in stat.names}

DERIVED = _words(
    "HP, Hit Points, Total Hit Points, Current Hit Points, Current HP, Max HP, Hits, Damage, Dmg,"
    "Move, Movement, Move Rate, Movement Rate, Healing, Healing Rate, Heal Rate, Major Wound, MW,"
    "Knockdown, Unconscious, Unc, Dodge, Block"
)
"""The rules work these out again, so nothing is lost with them."""
NOT_STATS = _words(
    "Armor, Armour, Protection, Glory, Age, Born, Died, Year, Birth, Knighted, Id, No, Number, Row,"
    "Page, Level, Chips, Reputation, Status, Total, Bonus, Points, Height, Weight, Income, Money,"
    "Libra, Children, Son, Sons, Parry, Speed, FP, Date, Edition, Version, Chivalrous, Religious"
)
"""A name with one of these words in it has a number, but is no skill."""
COMPANIONS = _words(
    "Squire, Squires, Horse, Horses, Warhorse, Mount, Mounts, Steed, Charger, Rouncy, Sumpter,"
    "Courser, Destrier, Palfrey, Wife, Husband, Spouse, Follower, Followers, Retinue, Equipment"
)
TITLES = _words("Sir, Syr, Dame, Lady, Lord, King, Queen, Earl, Count, Duke, Baron, Prince")
HEADINGS = {
    word: Kind(kind)
    for word, kind in _table({
        "attribute": "Attribute, Attributes, Statistics, Stats, Characteristics,"
        "Derived, Derived Stats, Derived Statistics",
        "trait": "Trait, Traits, Personality, Personality Traits, Virtue, Virtues, Vices",
        "directed": "Directed, Directed Trait, Directed Traits",
        "passion": "Passion, Passions",
        "combat": "Combat, Combat Skill, Combat Skills, Weapon, Weapons, Weapon Skills",
        "skill": "Skill, Skills, Other Skills, Non-combat Skills, Courtly Skills",
    }).items()
}  # fmt: skip
LABELS = _table({
    "name": "Name, Character, Character Name, Full Name, Knight, Knight Name, NPC, Person",
    "homeland": "Homeland", "culture": "Culture", "faith": "Faith, Religion",
    "lord": "Lord, Liege, Liege Lord", "rank": "Class, Current Class",
    "notes": "Note, Notes, Advantages, Disadvantages", "whole_in": "Whole sheet",
})  # fmt: skip
"""What is followed by words, and not by a score."""
DETAILS = ("homeland", "culture", "faith", "lord", "rank")
FIGURES = _table({"glory": "Glory, Total Glory, Glory Total, Current Glory", "age": "Age, Aged"})
STAT_COLUMNS = _words("Stat, Statistic, Field, Item, Key, Attribute, Skill, Trait, Passion")
SCORE_COLUMNS = _words("Value, Score, Level, Rating")
KIND_COLUMNS = _words("Type, Kind, Category, Section, Group")
COLUMNS = STAT_COLUMNS | SCORE_COLUMNS | KIND_COLUMNS | _words("Name, Opposite, Vice, Check, Notes")


def key(name: str) -> str:
    """The same for every way of writing one stat's name."""
    plain = _usual(name)
    return _ACROSS_EDITIONS.get(plain, plain) or name


def known(name: str) -> tuple[Stat, str] | None:
    """The stat of any edition that this names, and the usual spelling of the side named."""
    if usual := _BY_NAME.get(name.casefold()) or _BY_LETTERS.get(_usual(name)):
        return usual
    head, subject = split_subject(name)
    if _usual(head) in _PASSIONS and not re.search(r"(?i)\b(bonus|total)\b", subject):
        passion = with_subject(_usual(head).capitalize(), subject)
        return Stat(Kind.PASSION, passion, 0), passion
    stem, bracket, rest = name.partition("(")
    if bracket and (usual := _BY_LETTERS.get(_usual(stem))) and not usual[0].opposite:
        # A skill's brackets say which one it is, and an attribute's are only a remark.
        skill = f"{usual[1]} ({rest}"
        return (Stat(usual[0].kind, skill, 0), skill) if usual[0].kind.is_skill else usual
    return None


def is_scored(name: str) -> bool:
    """Whether the game gives a number to something of this name."""
    plain = letters(name)
    return plain in FIGURES or plain in DERIVED or bool(known(name.partition("/")[0]))


def split_subject(name: str) -> tuple[str, str]:
    """The first word, and what follows it whether bracketed or bare."""
    head, subject = re.split(r"[\s:–—-]+|(?=\()|$", name, maxsplit=1)
    if subject.startswith("(") and subject.endswith(")"):
        return head, subject[1:-1].strip()
    return head, re.sub(r"(?i)^(of|to|for|towards?|vs\.?)\s+", "", subject)


def with_subject(head: str, subject: str) -> str:
    return f"{head} ({subject[0].upper()}{subject[1:]})" if subject else head


def _usual(name: str) -> str:
    plain = letters(name)
    return letters(_SPELLINGS.get(plain, plain))
