"""Arms as a small standalone SVG, with no style or script for a content policy to object to."""

from rulebook.heraldry.arms import COUNTERCHANGED, Arms
from rulebook.heraldry.charges import FIGURES
from rulebook.heraldry.field import DIVISIONS, ORDINARIES, TINCTURES

_OUTLINE = "M2 2h96v52c0 31-22 52-48 64C24 106 2 85 2 54z"
# Dark enough to edge a silver shield on a light page, light enough for a black one on a dark page.
_RIM = "#7a6e58"
_PLACES = {
    1: ("translate(50 53)scale(.78)",),
    3: tuple(f"translate({at})scale(.38)" for at in ("27 28", "73 28", "50 80")),
}


def shield_svg(arms: Arms) -> str:
    """A shield five wide to six tall, to serve as an image or to put in a page."""
    shapes = _clip("shield", _OUTLINE)
    if arms.division:
        shapes += _clip(arms.division, DIVISIONS[arms.division])
    if arms.charge in FIGURES:
        shapes += _figure(arms.charge)
    rim = _use("shield", f'fill="none" stroke="{_RIM}" stroke-width="3"')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 120" role="img" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{arms.blazon}</title>'
        f"<defs>{shapes}</defs>{_within('shield', _painted(arms))}{rim}</svg>"
    )


def _painted(arms: Arms) -> str:
    field = _fill("shield", arms.field)
    if arms.tincture == COUNTERCHANGED:
        other_part = _fill("shield", arms.second) + _charge(arms, arms.field)
        return field + _charge(arms, arms.second) + _within(arms.division, other_part)
    if arms.division:
        field += _fill(arms.division, arms.second)
    return field + (_charge(arms, arms.tincture) if arms.charge else "")


def _charge(arms: Arms, name: str) -> str:
    tincture = TINCTURES[name]
    if arms.charge in ORDINARIES:
        return f'<path d="{ORDINARIES[arms.charge]}" fill="{tincture.paint}"/>'
    marks = TINCTURES["sable" if tincture.metal else "argent"].paint
    copies = "".join(_use(arms.charge, f'transform="{place}"') for place in _PLACES[arms.number])
    return f'<g fill="{tincture.paint}" stroke="{tincture.paint}" color="{marks}">{copies}</g>'


def _figure(name: str) -> str:
    figure = FIGURES[name]
    # The body's hairline stroke hides the seam between mirrored halves.
    parts = f'<path d="{figure.body}"/>'
    if figure.limbs:
        parts += f'<path d="{figure.limbs}" fill="none" stroke-width="5"/>'
    if figure.marks:
        parts += f'<path d="{figure.marks}" fill="none" stroke="currentColor" stroke-width="2"/>'
    if figure.mirrored:
        half = f"{name} half"
        parts = f'<g id="{_id(half)}">{parts}</g>' + _use(half, 'transform="scale(-1 1)"')
    if figure.head:
        parts += f'<path d="{figure.head}"/>'
    return f'<g id="{_id(name)}">{parts}</g>'


def _clip(shape: str, path: str) -> str:
    return f'<clipPath id="{_id(shape)}-clip"><path id="{_id(shape)}" d="{path}"/></clipPath>'


def _within(shape: str, drawing: str) -> str:
    return f'<g clip-path="url(#{_id(shape)}-clip)">{drawing}</g>'


def _fill(shape: str, tincture: str) -> str:
    return _use(shape, f'fill="{TINCTURES[tincture].paint}"')


def _use(shape: str, attributes: str) -> str:
    return f'<use href="#{_id(shape)}" {attributes}/>'


def _id(shape: str) -> str:
    # Shields in one page share their ids, so an id must always stand for the same shape.
    return "arms-" + shape.replace(" ", "-").replace("'", "")
