"""A recap as Markdown, in which whatever people wrote stays plain text."""

from collections.abc import Iterator, Sequence

from campaign.models import Adventure
from chronicle.escaping import as_typed
from chronicle.review.recaps import Moment, Recap
from rulebook.words import count, figure


def recap_as_markdown(adventure: Adventure, recap: Recap) -> str:
    return "\n\n".join(_blocks(adventure, recap)) + "\n"


def _blocks(adventure: Adventure, recap: Recap) -> Iterator[str]:
    yield f"# {as_typed(adventure.title)}, {adventure.year}"
    if recap.parts:
        yield "## The knights"
        yield "\n".join(_knights(recap))
    if recap.glory:
        least, most = map(figure, recap.glory)
        yield f"Suggested Glory for the adventure: {least} to {most} each."
    if recap.quiet:
        yield f"Hardly rolled: {', '.join(as_typed(part.knight.name) for part in recap.quiet)}."
    yield from _section("Chips spent", recap.tale.spends)
    yield from _section("Criticals and fumbles", recap.tale.memorable)
    yield from _section("Complications", recap.tale.complications)


def _knights(recap: Recap) -> Iterator[str]:
    for part in recap.parts:
        worth = f", marks worth {figure(part.worth)} Glory" if part.worth else ""
        yield f"- **{as_typed(part.knight.name)}**: {count(part.rolls, 'roll')}{worth}"
        if part.checks:
            yield f"  - {as_typed(', '.join(f'{name} {sign}' for name, sign in part.checks))}"


def _section(title: str, moments: Sequence[Moment]) -> Iterator[str]:
    lines = []
    for moment in moments:
        outcome = f"**{moment.outcome.title()}** " if moment.outcome else ""
        lines.append(f"- {outcome}{as_typed(moment.text)} (entry {moment.number})")
        lines += [f"  - {as_typed(story)}" for story in moment.stories]
    if lines:
        yield f"## {title}"
        yield "\n".join(lines)
