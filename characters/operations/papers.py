"""A character's notes, arms and portrait."""

import hashlib

from campaign.access import require_gm
from campaign.edits import Edits, Values, as_edited, wanted
from campaign.journal import Act, operation
from campaign.models import Audience
from characters.facts import Jotted
from characters.models import Character, Notes, Picture
from characters.operations.edits import log_edit
from characters.queries import in_hand
from rulebook.heraldry import Arms


@operation
def write_notes(act: Act, character: Character, audience: Audience, edits: Edits) -> None:
    if secret := audience == Audience.GMS:
        require_gm(act.seat, "Those notes are the GM's.")
    character = in_hand(act.seat, character.pk)
    notes, _ = Notes.objects.get_or_create(character=character, audience=audience)
    if changes := wanted(edits, {"text": notes.text}):
        notes.text = changes["text"]
        notes.save(update_fields=["text"])
        jotted = Jotted(text=f"The notes on {character} have changed.")
        act.log(jotted, about=character.pk, secret=secret or character.is_private)


@operation
def bear_arms(act: Act, character: Character, arms: Arms, seen: Values | None = None) -> None:
    character = in_hand(act.seat, character.pk)
    arms = Arms.of(**as_edited(character.coat.to_json(), arms.to_json(), seen))
    if arms != character.coat:
        act.change(log_edit(act, character, f"bears {arms.blazon}"), character, arms=arms.to_json())


@operation
def hang_portrait(
    act: Act, character: Character, webp: bytes | None, seen: Values | None = None
) -> None:
    """With None, the portrait comes down and the arms show again."""
    character, digest = in_hand(act.seat, character.pk), ""
    if webp:
        digest = hashlib.sha256(webp).hexdigest()
        Picture.objects.get_or_create(campaign=act.campaign, digest=digest, defaults={"webp": webp})
    digest = as_edited({"picture": character.portrait}, {"picture": digest}, seen)["picture"]
    if digest != character.portrait:
        entry = log_edit(act, character, "a new portrait" if webp else "portrait taken down")
        act.change(entry, character, portrait=digest)
