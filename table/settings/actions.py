"""The campaign's name and house rules, its spectators' link, and deleting it."""

from typing import Annotated, Literal

from django.utils import timezone
from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Credential, Seat
from campaigns.seats.actions import new_credential
from campaigns.seats.revocation import revoke
from campaigns.seats.seating import add_seat, drop_everyone
from rules.common.inputs import Filled, Key, Name, Pitch
from rules.common.refusal import invalid
from rules.common.revising import Revising
from rules.games import GAMES
from rules.packs.schema.mechanics import Setting
from rules.packs.schema.moves import Path


def closable_paths(campaign: Campaign) -> list[Path]:
    """The paths that a character can pick moves from."""
    return [path for path in rules_of(campaign).paths.values() if path.kind not in ("common", "extra")]


class RenameCampaign(Action, Revising):
    type: Literal["rename_campaign"] = "rename_campaign"
    in_api = True
    gm_only = True
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        change.watch(change.campaign).name = self.revised("name", change.campaign.name, self.name, Name)
        change.save(change.campaign)
        change.log(f"The campaign is now called {change.campaign.name}.", kind="setting")


class SetPitch(Action, Revising):
    """Sets the words on the invitation, which anyone with the player link reads."""

    type: Literal["set_pitch"] = "set_pitch"
    gm_only = True
    in_api = True
    pitch: Pitch = ""

    def apply(self, change: Change) -> None:
        change.watch(change.campaign).pitch = self.revised("pitch", change.campaign.pitch, self.pitch, Pitch)
        change.save(change.campaign)
        change.log("The pitch is rewritten.", kind="setting", quiet=True)


class SetHouseRule(Action, Revising):
    """Sets a house rule. `values` is what is ticked: "on" for a switch, one option for a choice, or path ids."""

    type: Literal["set_house_rule"] = "set_house_rule"
    in_api = True
    gm_only = True
    setting: Key
    values: Annotated[list[Key], Field(max_length=200)] = []

    def apply(self, change: Change) -> None:
        campaign = change.watch(change.campaign)
        setting = next((one for one in GAMES[campaign.game].settings if one.id == self.setting), None)
        if setting is None:
            raise invalid("This game has no such setting.", "setting")
        value, words = self._read(setting, campaign)
        campaign.settings = {**campaign.settings, setting.id: value}
        change.save(campaign)
        # Any sheet, picker or roll may read it.
        change.touch(topics.EVERYTHING)
        change.log(f"{setting.label}: {words}.", kind="setting", quiet=setting.kind == "paths")

    def _read(self, setting: Setting, campaign: Campaign) -> tuple[bool | str | list[str], str]:
        names = {
            "switch": {"on": "on"},
            "choice": dict(setting.options),
            "paths": {path.id: path.name for path in closable_paths(campaign)},
        }[setting.kind]
        ticked = [value for value in names if value in self.values]
        if setting.kind == "paths" and self.changed is not None:
            kept = [path for path in campaign.settings.get(setting.id, ()) if f"values.{path}" not in self.changed]
            ticked = [value for value in names if value in (*kept, *ticked)]
        if not set(self.values) <= names.keys() or (setting.kind == "choice" and len(ticked) != 1):
            raise invalid("Choose from what is offered.", "values")
        words = ", ".join(names[value] for value in ticked)
        if setting.kind == "switch":
            return bool(ticked), words or "off"
        return ticked[0] if setting.kind == "choice" else ticked, words or "none"


class DeleteCampaign(Action):
    """Deletes the campaign. The log goes with it, so it is brought back from the home page, not by undo."""

    type: Literal["delete_campaign"] = "delete_campaign"
    gm_only = True

    def apply(self, change: Change) -> None:
        change.watch(change.campaign).deleted_at = timezone.now()
        change.save(change.campaign)
        drop_everyone(change.campaign)
        change.log("The campaign was deleted.", kind="setting", quiet=True, undoable=False)


class ReplaceSpectatorLink(Action):
    """Shuts out every spectator; a digest opens a new link. Has no type, so no request can choose the digest."""

    gm_only = True
    digest: str = ""

    def apply(self, change: Change) -> None:
        campaign = change.campaign
        watching = list(Seat.objects.filter(campaign=campaign, role=Seat.Role.SPECTATOR, removed=False))
        revoke(change, Credential.objects.filter(seat__in=watching))
        if self.digest:
            seat = watching[0] if watching else add_seat(campaign, "Spectators", Seat.Role.SPECTATOR)
            new_credential(change, seat, Credential.Kind.LINK, "Spectator link", self.digest)
        # Players are told: it changes who may be reading along.
        text = "There is a new spectator link." if self.digest else "The spectator link is switched off."
        change.log(text, kind="seat", detail=f"By {change.seat.name}.", undoable=False)
