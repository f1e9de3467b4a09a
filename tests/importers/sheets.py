"""Sheets for the readers' tests, and a short way to ask what was read."""

import json

from characters.importers import read_sheets, text_of

BLOCK = """\
Dame Ysolt of the Fens
Glory: 2,340

SIZ 11 · DEX 15 · STR 12 · CON 13 · APP 16
Hit Points 24 · Damage 4d6

Traits: Cruel 14, Valourous 17/3 Cowardly, Modest (sometimes)

Passions:
- Hatred of Picts 13
- Wanderlust 11

Sword 18 (+1); Hawking 9; Broadsword 12; Hunting 8; Hunting 11
"""


def read_all(source):
    text = text_of(source) if isinstance(source, bytes) else source
    return [reading.to_json() for reading in read_sheets(text)]


def read(source):
    (one,) = read_all(source)
    return one


def gcs(version=5, **changes):
    values = {"st": 14, "dx": 12, "iq": 9, "ht": 11, "will": 9}
    riding = {"name": "Riding", "specialization": "Horse", "calc": {"level": 13}}
    file = {
        "version": version,
        "profile": {"name": "Gaheris", "age": "30"},
        "attributes": [
            {"attr_id": name, "adj": 1, "calc": {"value": value}} for name, value in values.items()
        ],
        "skills": [
            {"name": "Mounted", "children": [{"name": "Empty", "children": []}, riding]},
            {"name": "Broadsword", "difficulty": "dx/a", "calc": {"level": 15}},
            {"name": "Stealth", "difficulty": "dx/a", "calc": {"level": 10}},
        ],
        "traits": [{"name": "Honest", "levels": 2}, {"name": "Luck", "disabled": True}],
    }
    return json.dumps(file | changes)
