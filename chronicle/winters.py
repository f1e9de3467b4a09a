"""What a year's winter left each knight with."""

from chronicle.events import Event, listed
from chronicle.reader import Reader
from rulebook.words import figure
from winter.facts import Report, WinterClosed
from winter.queries import standing_entry

_UNTOLD = ("Age", "Chips", "Glory", "Money")


def winter_of(reader: Reader, year: int) -> list[Event]:
    is_over = year < reader.campaign.year
    closing = standing_entry(reader.campaign, WinterClosed.kind, year) if is_over else None
    if not closing:
        return []
    events = [
        Event((reader.link(knight), f" {gains}."))
        for report in closing.fact_as(WinterClosed).reports
        if (knight := reader.people.get(report.character)) and (gains := _gains(report))
    ]
    return events or [Event(("The winter passes quietly.",))]


def _gains(report: Report) -> str:
    gains = []
    for shift in report.shifts:
        if shift.name == "Glory":
            gains.append(f"comes to {figure(shift.after)} Glory")
    shifts = [shift for shift in report.shifts if shift.name not in _UNTOLD]
    for verb, rising in (("rises to", True), ("falls to", False)):
        scores = [f"{s.after} in {s.name}" for s in shifts if (s.after > s.before) == rising]
        if scores:
            gains.append(f"{verb} {''.join(map(str, listed(scores)))}")
    return "; ".join(gains)
