"""A hand's faces and outcomes, drawn against the odds."""

from django.utils.safestring import SafeString

from campaign.fragments import fragment
from chronicle.review.tallies import Hand
from rulebook.luck import Luck

WIDTH, HEIGHT = 300, 70


def drawn(hand: Hand) -> SafeString:
    luck = hand.luck
    step, even = WIDTH / len(luck.faces), sum(luck.faces) / len(luck.faces)
    scale = HEIGHT / max(*luck.faces, 1.5 * even)
    bars = "".join(
        f"M{(nth + 0.15) * step:.1f} {HEIGHT}v{-times * scale:.1f}h{0.7 * step:.1f}V{HEIGHT}z"
        for nth, times in enumerate(luck.faces)
    )
    return fragment(
        "chronicle/review/hand.html",
        name=hand.name,
        luck=luck,
        bars=bars,
        even=f"{even:,.1f}",
        even_at=f"{HEIGHT - even * scale:.1f}",
        labels=tuple((n + 1, f"{(n + 0.5) * step:.1f}") for n in range(len(luck.faces))),
        outcomes=_outcomes(luck),
    )


def _outcomes(luck: Luck) -> tuple[tuple[str, int, str, str, str], ...]:
    """Each one's name, count and expected count, and those two on a scale of 100."""
    scale = 98 / max(max(seen, expected) for _, seen, expected in luck.outcomes)
    return tuple(
        (outcome.value, seen, f"{expected:,.1f}", f"{seen * scale:.1f}", f"{expected * scale:.1f}")
        for outcome, seen, expected in luck.outcomes
    )
