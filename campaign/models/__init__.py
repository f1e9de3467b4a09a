from campaign.models.campaigns import Adventure, Campaign
from campaign.models.entries import Audience, Change, Entry
from campaign.models.journaled import Journaled
from campaign.models.seats import Invitation, Role, Seat, User

__all__ = [
    "Adventure",
    "Audience",
    "Campaign",
    "Change",
    "Entry",
    "Invitation",
    "Journaled",
    "Role",
    "Seat",
    "User",
]
