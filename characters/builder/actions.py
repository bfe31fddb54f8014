"""A character made alone joins a campaign, with all that is its own."""

from django.apps import apps
from django.utils import timezone

from campaigns import homebrew, topics
from campaigns.changes.locking import lock
from campaigns.changes.perform import Action, Change
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Claim, Credential, Entry, Receipt, Row, Seat
from campaigns.seats.stand_ins import follow_characters
from characters.builder.moving import move_character
from characters.models import Character
from characters.sheet.actions import check_character_count
from rules import library
from rules.common.inputs import Key
from rules.common.refusal import Refusal, missing
from rules.packs import transfer

# These belong to a campaign itself: they never move, and don't make an empty one worth keeping.
_NEVER_MOVED = (Seat, Credential, Claim, Entry, Receipt)


class BringCharacter(Action):
    """Moves a character here from `home`, which the caller has checked is the asker's. No form can name it."""

    character: Key
    home: Key

    def apply(self, change: Change) -> None:
        lock(self.home)
        home = Campaign.objects.get(pk=self.home)
        found = Character.objects.filter(campaign=home, pk=self.character).select_related("subject").first()
        if found is None:
            raise missing()
        if home.game != change.campaign.game:
            raise Refusal(f"{found.subject.title} was made for another game.")
        check_character_count(change)
        took_all = _carry_homebrew(change, home, found)
        move_character(found.subject, change.seat)
        follow_characters(change.campaign.id)
        # What was done there can no longer be taken back, since its rows have left. What was deleted still can.
        Entry.objects.filter(campaign=home, removal=False).update(undo=None)
        if took_all and _is_empty(home):
            Campaign.objects.filter(pk=home.id).update(deleted_at=timezone.now())
        change.touch(topics.PARTY, topics.SEATS, topics.SUBJECTS, topics.THREADS, topics.TIES, topics.TODOS)
        change.log(f"{found.subject.title} joined the party", kind="joined", subject=found.subject, undoable=False)


def _is_empty(home: Campaign) -> bool:
    kinds = (model for model in apps.get_models() if issubclass(model, Row) and model not in _NEVER_MOVED)
    return not any(model.objects.filter(campaign=home).exists() for model in kinds)


def _carry_homebrew(change: Change, home: Campaign, character: Character) -> bool:
    """Add the character's homebrew, changing none of the campaign's. Say whether that was all there was at home."""
    written = transfer.written(rules_of(home))
    used = transfer.used_by(character.state, written, library.catalogue(home.game))
    added, character.state, _ = transfer.merge(used, character.state, rules_of(change.campaign))
    character.save(update_fields=["state"])
    homebrew.add_all(change, added)
    return used == written
