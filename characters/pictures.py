"""The pictures that stand for a character."""

from functools import lru_cache
from io import BytesIO
from typing import IO
from urllib.parse import urlencode

from django.urls import reverse
from PIL import Image, ImageOps

from campaign import limits
from campaign.templatetags.table import address
from characters.models import Character
from rulebook.heraldry import Arms, default_arms
from rulebook.refusal import Refusal

SIZE = (400, 480)
"""The shape of a shield, which it stands in for."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def portrait_from(upload: IO[bytes]) -> bytes:
    """Drawn again from its pixels, so that nothing else in the file is kept, such as a location."""
    try:
        image = Image.open(upload, formats=FORMATS)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        image.draft("RGB", (max(SIZE),) * 2)
        ImageOps.exif_transpose(image, in_place=True)
        pixels = ImageOps.fit(image.convert("RGBA"), SIZE, centering=(0.5, 0.3))
    except Image.DecompressionBombError as error:
        most = limits.PICTURE_PIXELS // 1_000_000
        raise Refusal(f"That picture has more than {most} million pixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That isn't a whole JPEG, PNG, WebP or GIF picture.") from error
    pixels.info.clear()
    pixels.save(encoded := BytesIO(), "WEBP", quality=85)
    return encoded.getvalue()


def avatar_of(character: Character) -> str:
    if character.portrait:
        return reverse("portrait", args=[character.campaign_id, character.pk, character.portrait])
    return shield_of(character)


def shield_of(character: Character) -> str:
    return _shield(character.campaign_id, character.pk, tuple((character.arms or {}).items()))


def shield_address(campaign: int, arms: Arms) -> str:
    """The address holds the whole coat, so a browser can keep the picture for good."""
    parts = {name: value for name, value in arms.to_json().items() if value}
    return f"{address('shield', campaign)}?{urlencode(parts)}"


@lru_cache(maxsize=4096)
def _shield(campaign: int, character: int, arms: tuple[tuple[str, str], ...]) -> str:
    return shield_address(campaign, Arms.from_json(dict(arms)) if arms else default_arms(character))
