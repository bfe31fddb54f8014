from campaigns.models import Campaign, Profile
from characters.party import rules_of
from rules.engine.foes import Foe, StatBlock


def foe_of(campaign: Campaign, profile: Profile) -> Foe:
    return Foe(rules_of(campaign), StatBlock.read(profile.block))
