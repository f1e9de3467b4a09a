"""The budgets, and a run's results beside them."""

import json
from dataclasses import asdict, dataclass

BUDGETS = {
    "roll": ("A roll, durably stored ÷ floor", 2.5, 1.8),
    "sheet": ("The full sheet ÷ floor", 4, 3),
    "slowest_page": ("The slowest other page or action ÷ floor", 8, 5),
    "growth": ("The worst of roll, sheet and log, on long ÷ on new", 1.2, 1.0),
    "growth_huge": ("The same, on huge ÷ on new", 1.5, 1.1),
    "fanout": ("A roll reaching the last of 500 viewers ÷ a roll alone", 4, 2.5),
    "rss_mb": ("The server's memory with 500 viewers, in MB", 150, 100),
    "winter": ("Rolling and committing winter for 6 knights ÷ floor", 100, 50),
    "first_visit_kb": ("A sheet's whole first visit, in kB", 150, 100),
}


@dataclass(frozen=True)
class Timing:
    ms: float
    floor_ms: float
    """The median of the floor's requests that were made among this row's."""

    @property
    def ratio(self):
        return self.ms / self.floor_ms


@dataclass(frozen=True)
class Figures:
    measured: dict
    rows: dict
    about: dict

    def as_json(self):
        rows = {row.label: asdict(each) | {"ratio": each.ratio} for row, each in self.rows.items()}
        measured = {key: self.measured.get(key) for key in BUDGETS}
        return json.dumps(measured | self.about | {"rows": rows}, indent=2)

    def as_tables(self):
        """Markdown, for pasting into docs/speed.md."""
        slowest_first = sorted(self.rows.items(), key=lambda pair: -pair[1].ratio)
        rows = [
            (row.label + " (aside)" * row.aside, f"{each.ms:.2f}", f"{each.ratio:.1f}")
            for row, each in slowest_first
        ]
        budgets = [
            (f"`{key}`", measure, must, aim, self._verdict(key, must))
            for key, (measure, must, aim) in BUDGETS.items()
        ]
        return "\n\n".join([
            _table(("Page or action", "ms", "÷ floor"), rows),
            _table(("Key", "Measure", "Must", "Aim", "Measured"), budgets),
            ", ".join(f"{name}: {value}" for name, value in self.about.items()),
        ])  # fmt: skip

    def _verdict(self, key, must):
        if key not in self.measured:
            return "not run"
        return f"{self.measured[key]:.3g}" + " (over)" * (self.measured[key] > must)


def _table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
