from characters.models.holdings import Holding, Horse, Improvement, Item, Manor
from characters.models.ledgers import GloryLine, Payment
from characters.models.papers import KnightDraft, Notes, Picture
from characters.models.people import IN_PLAY, Character, Marriage
from characters.models.stats import UNSETTLED, Check, Stat
from characters.models.wounds import Wound, wounds_of

__all__ = [
    "IN_PLAY",
    "UNSETTLED",
    "Character",
    "Check",
    "GloryLine",
    "Holding",
    "Horse",
    "Improvement",
    "Item",
    "KnightDraft",
    "Manor",
    "Marriage",
    "Notes",
    "Payment",
    "Picture",
    "Stat",
    "Wound",
    "wounds_of",
]
