from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Profile
from rules.engine.gm.foes import Foe, StatBlock


def foe_of(campaign: Campaign, profile: Profile) -> Foe:
    return Foe(rules_of(campaign), StatBlock.read(profile.block))
