from campaigns.models.campaign import Campaign, Row
from campaigns.models.log import Audience, Entry, Receipt
from campaigns.models.seats import Claim, Credential, Seat
from campaigns.models.story import Subject, Thread, Todo

__all__ = [
    "Audience",
    "Campaign",
    "Claim",
    "Credential",
    "Entry",
    "Receipt",
    "Row",
    "Seat",
    "Subject",
    "Thread",
    "Todo",
]
