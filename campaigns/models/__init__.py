from campaigns.models.audience import Revealable
from campaigns.models.base import Row, Seat
from campaigns.models.boards import CaseCard, Connection, Spot
from campaigns.models.campaign import Campaign
from campaigns.models.cases import Case, Lead, Question
from campaigns.models.city.facts import Alias, Clock, Fact, Goal, Membership, Remark, SharedDetail, Turf, Whereabouts
from campaigns.models.city.maps import Map, Pin
from campaigns.models.city.people import Portrait, Profile, Relation, Secret
from campaigns.models.entry_data import EntryData
from campaigns.models.links import Attachment, Link, LinkName
from campaigns.models.log import Audience, Entry, Receipt
from campaigns.models.notes import Note, NoteVersion, Passage
from campaigns.models.pictures import Picture, Pictured, PictureFile
from campaigns.models.prep.clues import Clue
from campaigns.models.prep.foes import FoeGroup
from campaigns.models.prep.handouts import Handout, HandoutPage
from campaigns.models.prep.missions import Beat, Mission, Role
from campaigns.models.prep.scenes import Scene, SceneLink, Scratchpad
from campaigns.models.safety import Limit
from campaigns.models.seats import Claim, Credential
from campaigns.models.story import Subject, Thread, Todo

__all__ = [
    "Alias",
    "Attachment",
    "Audience",
    "Beat",
    "Campaign",
    "Case",
    "CaseCard",
    "Claim",
    "Clock",
    "Clue",
    "Connection",
    "Credential",
    "Entry",
    "EntryData",
    "Fact",
    "FoeGroup",
    "Goal",
    "Handout",
    "HandoutPage",
    "Lead",
    "Limit",
    "Link",
    "LinkName",
    "Map",
    "Membership",
    "Mission",
    "Note",
    "NoteVersion",
    "Passage",
    "Picture",
    "PictureFile",
    "Pictured",
    "Pin",
    "Portrait",
    "Profile",
    "Question",
    "Receipt",
    "Relation",
    "Remark",
    "Revealable",
    "Role",
    "Row",
    "Scene",
    "SceneLink",
    "Scratchpad",
    "Seat",
    "Secret",
    "SharedDetail",
    "Spot",
    "Subject",
    "Thread",
    "Todo",
    "Turf",
    "Whereabouts",
]
