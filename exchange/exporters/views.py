"""The Files page, and its downloads."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.live.pages import Page, Part
from campaigns.models import Seat
from campaigns.quota import has_room_to_zip
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from campaigns.web.downloads import download, download_file
from characters.access import member_at
from characters.queries import Member, everyone
from exchange.archive.export import as_json, campaign_file, character_file
from exchange.archive.zipped.writing import write_archive
from exchange.discord.models import Webhook
from exchange.exporters.vault.contents import write_vault
from rules.common.refusal import Refusal

NO_ROOM = "The server's disk has no room to put an archive or a vault together. Tell its host."


class Files(Page):
    template = "files/page.html"
    parts = {
        "character-files": Part("files/characters.html", (topics.PARTY,)),
        "discord": Part("discord/section.html", (topics.DISCORD,)),
    }

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        # Any entry may have queued a post, after its own topics were written.
        return super().changed_parts({*changed, topics.DISCORD} if self.campaign.posts_to_discord else changed)

    @cached_property
    def party(self) -> list[Member]:
        return everyone(self.seat)

    @property
    def zip_trouble(self) -> str:
        """A browser doesn't show why a download was refused, so the page says it beforehand."""
        return "" if has_room_to_zip(self.campaign) else NO_ROOM

    @cached_property
    def webhook(self) -> Webhook | None:
        return Webhook.objects.visible_to(self.seat).first()


def campaign_download(seat: Seat) -> HttpResponse:
    exported = as_json(campaign_file(seat, as_typed=True))
    return download(exported, seat.campaign.name, ".campaign.json", "application/json")


def archive_download(seat: Seat) -> FileResponse:
    return _zip_download(seat, write_archive, ".umf.zip")


def _zip_download(seat: Seat, write: Callable[[Seat, IO[bytes]], None], ending: str) -> FileResponse:
    if not has_room_to_zip(seat.campaign):
        raise Refusal(NO_ROOM)
    with ExitStack() as unless_sent:
        # The system's folder for temporary files is often itself in memory.
        file = unless_sent.enter_context(TemporaryFile(dir=settings.DATA_DIR))
        write(seat, file)
        unless_sent.pop_all()
    return download_file(file, seat.campaign.name, ending, "application/zip")


def character_download(found: Member) -> HttpResponse:
    return download(as_json(character_file(found)), found.name, ".character.json", "application/json")


@require_safe
def export_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return campaign_download(seat_in(request, campaign_id))


@require_safe
def export_archive(request: HttpRequest, campaign_id: str) -> FileResponse:
    return archive_download(seat_in(request, campaign_id))


@require_safe
def export_character(request: HttpRequest, character_id: str) -> HttpResponse:
    return character_download(member_at(request, character_id))


@require_safe
def export_vault(request: HttpRequest, campaign_id: str) -> FileResponse:
    seat = seat_in(request, campaign_id)
    if seat.is_gm and request.GET.get("edition") == "players":
        seat = Seat.onlooker(campaign_id)
    return _zip_download(seat, write_vault, ".gm.zip" if seat.is_gm else ".players.zip")
