"""Bringing in a new version of a campaign's own game."""

from pydantic import InstanceOf

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Entry
from rules import own_games
from rules.common.inputs import Key
from rules.common.refusal import Refusal
from rules.common.words import listed
from rules.games.own import OwnGame
from table.homebrew.sheets import transaction_under
from table.homebrew.shelf import Shelf
from table.own_game.versions import NewVersion

KIND = "game"


class ReplaceGame(Action):
    """Puts a checked game in place of the version that the GM compared it with. No form can name it."""

    gm_only = True
    game: InstanceOf[OwnGame]
    replaces: Key

    def fingerprint(self) -> bytes:
        return f"{self.replaces}\n{self.game.text}".encode()

    def apply(self, change: Change) -> None:
        campaign, shelf = change.watch(change.campaign), Shelf(change.seat)
        version = NewVersion(shelf, self.game)
        if self.replaces != campaign.game:
            raise Refusal("The game has changed since you chose that file. Choose it again to see what it would do.")
        transaction_under(change, shelf, version.rules).store()
        # Undo only names the earlier version again, so no file goes into undo data.
        own_games.store(self.game, campaign.id, replaces=campaign.game)
        _close_undo_of_dropped_versions(campaign.id)
        campaign.game = self.game.id
        change.save(campaign)
        change.touch(topics.RULES, topics.EVERYTHING)
        # Everyone reads this entry, so it names only moves.
        moves = {
            heading: [rule.name for (section, _), rule in rules.items() if section == "moves"]
            for heading, rules in version.differences.items()
        }
        detail = " ".join(f"{heading}: {_some(names)}." for heading, names in moves.items() if names)
        change.log(f"{change.seat.name} brought in a new version of {self.game.name}.", kind=KIND, detail=detail)


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])


def _close_undo_of_dropped_versions(campaign_id: str) -> None:
    standing = Entry.objects.filter(campaign=campaign_id, kind=KIND, undone=False, undo__isnull=False).order_by("-seq")
    # One of the versions that are kept is the new one, and one is what it replaces.
    too_old = list(standing.values_list("id", flat=True)[own_games.MAX_VERSIONS - 2 :])
    Entry.objects.filter(pk__in=too_old).update(undo=None)
