"""The vault's pictures. They are named first, and read one at a time as they are written."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from campaigns.models import Attachment, Handout, HandoutPage, Map, Scene, Seat, Subject
from campaigns.pictures.storage import file_for, read_file
from exchange.archive.format import CampaignFile
from exchange.exporters.vault.notes import Names

COVER = "cover"


class Pictures:
    def __init__(self, seat: Seat, file: CampaignFile, names: Names, urls: dict[str, str]) -> None:
        """`urls` holds the address of each note's row, by its id. A row with no note gets no picture."""
        self._names = names
        self._portraits = {f"portrait/{one.person}": one for one in file.portraits}
        # The stored picture at each address, and the addresses of each row's pictures.
        self._stored: dict[str, str] = {}
        self._of: dict[str, list[str]] = defaultdict(list)
        # What the server has lost, as a restore without the pictures' files does.
        self.lost: list[str] = []
        for address, portrait in self._portraits.items():
            names.add_picture(address, "Portraits", names.name(urls[portrait.person]))
        self._add(COVER, "Cover", seat.campaign.cover_id)
        for model in (Subject, Handout, Map, Scene):
            rows = model.objects.visible_to(seat).filter(picture__isnull=False).order_by("created", "id")
            for pk, picture_id in rows.values_list("id", "picture"):
                if pk in urls:
                    self._add(pk, names.name(urls[pk]), picture_id)
        for pk, number, picture_id in HandoutPage.objects.visible_to(seat).values_list("handout", "number", "picture"):
            if pk in urls:
                self._add(pk, f"{names.name(urls[pk])} p{number}", picture_id)
        for address, portrait in self._portraits.items():
            self._of[portrait.person].append(address)
        for one in Attachment.objects.visible_to(seat).filter(picture__isnull=False).order_by("created", "id"):
            self._stored[one.url] = str(one.picture_id)
            names.add_picture(one.url, "Pictures", PurePosixPath(one.name).stem)

    def _add(self, pk: str, title: str, picture_id: str | None) -> None:
        if picture_id:
            address = f"picture/{pk}/{len(self._of[pk])}"
            self._stored[address] = picture_id
            self._of[pk].append(address)
            self._names.linked.add(address)
            self._names.add_picture(address, "Pictures", title)

    def count(self, pk: str) -> int:
        return len(self._of[pk])

    def embeds(self, pk: str) -> str:
        return "\n\n".join(f"!{self._names.link(address)}" for address in self._of[pk])

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Those that a note shows, so write the notes first."""
        for address, portrait in self._portraits.items():
            yield self._names.paths[address], b64decode(portrait.webp)
        for address, picture_id in self._stored.items():
            if address not in self._names.linked:
                continue
            if file_id := file_for(picture_id):
                yield self._names.paths[address], read_file(file_id)
            else:
                self.lost.append(self._names.name(address))
