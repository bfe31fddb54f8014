"""The vault's notes. They are written from the seat's own export, so they can hold nothing that it doesn't."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.urls import reverse

from campaigns.jobs.consistent_reads import at_one_instant
from campaigns.links.names import folders
from campaigns.models import Beat, Map, Mission, Note, Seat
from campaigns.models.notes import session_name, session_url
from campaigns.people.fields import FIELDS
from characters.queries import rules_for
from exchange.archive.export import campaign_file
from exchange.archive.records.city import MapRecord
from exchange.archive.records.core import HandoutRecord, Known, MissionRecord, NoteRecord, PersonRecord, ThreadRecord
from exchange.archive.records.log import EntryRecord
from exchange.archive.records.scenes import SceneRecord
from exchange.exporters.vault import sheets
from exchange.exporters.vault.cases import case_note
from exchange.exporters.vault.city import facts_by_person
from exchange.exporters.vault.notes import Names, file_name, note, section, tag
from exchange.exporters.vault.pictures import COVER, Pictures
from rules.common.passages import Cut, weave
from rules.common.words import capitalised
from rules.engine.gm.foes import Foe, StatBlock
from rules.games import GAMES

# These have a layout of their own, but for being in the scene, which means nothing away from the table.
_LAID_OUT = ("impulse", "moves", "tags", "notes", "block", "in_scene")
_OTHER_FIELDS = [field for field in FIELDS if field.name not in _LAID_OUT]
_CREDITS = (
    "Urban/Modern/Fantasy: Tam H, CC BY 4.0. It draws on Sage LaTorra and Adam Koebel’s Dungeon World (CC BY 3.0) "
    "and on Jeremy Strandberg’s work. KULT: Divinity Lost is published by Helmgast AB. "
    "Rules in these notes are restated in UMF’s own words."
)


def write_vault(seat: Seat, output: IO[bytes]) -> None:
    with at_one_instant(), ZipFile(output, "w", ZIP_DEFLATED) as zipped:
        vault, folder = _Vault(seat), file_name(seat.campaign.name)
        for url, text in vault.notes_by_url():
            zipped.writestr(f"{folder}/{vault.names.paths[url]}.md", text)
        for path, webp in vault.pictures.files():
            zipped.writestr(f"{folder}/{path}", webp, ZIP_STORED)
        # It comes last, to list any picture that turned out to be lost.
        zipped.writestr(f"{folder}/{vault.names.paths['home']}.md", vault.home())


def _by(records: Iterable[Any], *fields: str) -> dict[Any, list[Any]]:
    found = defaultdict(list)
    for record in records:
        for key in {getattr(record, field) for field in fields}:
            found[key].append(record)
    return found


def _folders(path: str) -> list[str]:
    return [file_name(name) for name in path.split("/") if name]


def _mark_secret(secret: bool) -> str:
    return " *(secret)*" if secret else ""


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class _Vault:
    def __init__(self, seat: Seat) -> None:
        self.campaign, self.is_gm, self.game = seat.campaign, seat.is_gm, GAMES[seat.campaign.game]
        self.words = self.game.manifest.words
        named = folders(self.campaign.game) | {"case": self.words.cases}
        self.folders = {kind: file_name(folder) for kind, folder in named.items()}
        self.file = file = campaign_file(seat)
        self.names, self.rules = Names(seat), rules_for(seat)
        self.urls = {person.id: reverse("person", args=[person.id]) for person in file.people}
        self.urls |= {mission.id: reverse("mission", args=[self.campaign.id, mission.id]) for mission in file.missions}
        self.urls |= {one.id: Note(id=one.id, campaign=self.campaign, session=one.session).url for one in file.notes}
        self.urls |= {one.id: reverse("handout", args=[self.campaign.id, one.id]) for one in file.handouts}
        self.urls |= {scene.id: reverse("scene", args=[self.campaign.id, scene.id]) for scene in file.scenes}
        self.urls |= {case.id: reverse("one_case", args=[self.campaign.id, case.id]) for case in file.cases}
        self.urls |= {one.id: Map(id=one.id, campaign=self.campaign).url for one in file.maps}
        self.scene_links, self.scene_foes = _by(file.scene_links, "scene"), _by(file.foes, "scene")
        self.clues = {clue.id: clue.text for clue in file.clues}
        self.jotted = "".join(pad.text for pad in file.scratchpad)
        self.characters, self.profiles = _by(file.characters, "person"), _by(file.profiles, "person")
        self.pins, self.secrets = _by(file.pins, "map"), _by(file.secrets, "person")
        self.relations, self.threads = _by(file.relations, "source", "target"), _by(file.threads, "owner", "about")
        self.beats, self.roles = _by(file.beats, "mission"), _by(file.roles, "mission", "person")
        self.entries, self.notes = _by(file.log, "session"), _by(file.notes, "session")
        self.passages = _by(file.passages, "note")
        self.sessions = sorted({*range(1, self.campaign.session + 1), *self.entries, *self.notes.keys() - {None}})
        self._name_all()
        self.pictures = Pictures(seat, file, self.names, self.urls)
        self.city = facts_by_person(file, self._link, self.names.line)

    def _name_all(self) -> None:
        self.names.add("home", "", self.campaign.name)
        self.names.add("threads", "", "Threads")
        if self.file.clues:
            self.names.add("clues", "", f"{self.words.case} clues")
        for number in self.sessions:
            self.names.add(session_url(self.campaign.id, number), "Sessions", session_name(number))
        for person in self.file.people:
            self.names.add(self.urls[person.id], self.folders[person.kind], person.name)
        for mission in self.file.missions:
            self.names.add(self.urls[mission.id], self.folders["mission"], mission.name)
        for case in self.file.cases:
            self.names.add(self.urls[case.id], self.folders["case"], case.title)
        for scene in self.file.scenes:
            self.names.add(self.urls[scene.id], "Scenes", scene.name)
        for chart in self.file.maps:
            self.names.add(self.urls[chart.id], "Maps", chart.name)
        if self.jotted:
            self.names.add("scratchpad", "Notes", "Scratchpad")
        for one in self.notes[None]:
            self.names.add(self.urls[one.id], "/".join(("Notes", *_folders(one.folder))), one.title)
        for handout in self.file.handouts:
            self.names.add(self.urls[handout.id], "Handouts", handout.title)

    def notes_by_url(self) -> Iterator[tuple[str, str]]:
        """Every note but the index, each made when it is asked for."""
        file, urls = self.file, self.urls
        yield "threads", note({"type": "threads"}, section("Threads", map(self._thread, file.threads)))
        yield from ((session_url(self.campaign.id, number), self._session(number)) for number in self.sessions)
        yield from ((urls[person.id], self._person(person)) for person in file.people)
        yield from ((urls[mission.id], self._mission(mission)) for mission in file.missions)
        yield from ((urls[case.id], case_note(case, file, self.names, urls)) for case in file.cases)
        yield from ((urls[scene.id], self._scene(scene)) for scene in file.scenes)
        yield from ((urls[one.id], self._map(one)) for one in file.maps)
        yield from ((urls[one.id], self._page(one)) for one in self.notes[None])
        yield from ((urls[handout.id], self._handout(handout)) for handout in file.handouts)
        if file.clues:
            clues = (self.names.line(one.text) + self._mark(one, not one.revealed) for one in file.clues)
            yield "clues", note({"type": "clues"}, section("Clues", clues))
        if self.jotted:
            yield "scratchpad", note({"type": "note", "shared": False}, self.names.prose(self.jotted))

    def _title(self, pk: str, title: str) -> str | None:
        return self.names.title(self.urls[pk], title)

    def _page(self, page: NoteRecord) -> str:
        folder = None if "/".join(_folders(page.folder)) == page.folder else page.folder
        facts = {"type": "note", "title": self._title(page.id, page.title), "folder": folder, "shared": page.shared}
        return note(facts, self._written(page))

    def _handout(self, handout: HandoutRecord) -> str:
        facts = {"type": "handout", "title": self._title(handout.id, handout.title), "description": handout.description}
        pages = {"pages": self.pictures.count(handout.id) or None}
        return note(facts | pages, self.pictures.embeds(handout.id), self.names.prose(handout.text))

    def _map(self, one: MapRecord) -> str:
        opened = ((pin, pin.person or pin.leads_to) for pin in self.pins[one.id])
        pins = (self._link(pk) + self._mark(pin, not pin.revealed) for pin, pk in opened if pk)
        facts = {"type": "map", "title": self._title(one.id, one.name)}
        return note(facts, self.pictures.embeds(one.id), section("Pins", pins))

    def _written(self, page: NoteRecord) -> str:
        return self.names.prose(weave(page.text, (Cut(one.text, one.line) for one in self.passages[page.id])))

    def _link(self, pk: str) -> str:
        return self.names.link(self.urls[pk])

    def _mark(self, record: Known, secret: bool) -> str:
        knowers = ", ".join(map(self._link, record.known_to or ()))
        return f" *(known to {knowers})*" if knowers else _mark_secret(secret)

    def home(self) -> str:
        names, links = self.names, defaultdict(list)
        people = (self.folders[kind] for kind in ("character", "npc", "place", "faction"))
        order = (
            *people,
            "Maps",
            self.folders["mission"],
            self.folders["case"],
            "Scenes",
            "Notes",
            "Handouts",
            "Sessions",
        )
        facts = {"type": "campaign", "game": self.game.name, "edition": "GM" if self.is_gm else "players"}
        for url, path in names.paths.items():
            links[path.rpartition("/")[0].partition("/")[0]].append(names.link(url))
        return note(
            # The import finds these two parts of a dossier by their headings.
            facts | {"missions": self.folders["mission"], "impulse": self.words.impulse},
            self.pictures.embeds(COVER),
            names.prose(self.campaign.pitch),
            *(section(folder, links[folder]) for folder in dict.fromkeys(order)),
            section(
                "Loose ends", [names.link("threads"), *(names.line(t.text) for t in self.file.todos if not t.done)]
            ),
            section("Clues", [names.link("clues")] if self.file.clues else []),
            section("Lines and veils", (names.line(f"{x.kind.title()}: {x.text}") for x in self.file.lines_and_veils)),
            section("Pictures that the server has lost", map(names.line, self.pictures.lost)),
            section("Credits", _CREDITS),
        )

    def _person(self, person: PersonRecord) -> str:
        names, name = self.names, self.names.name(self.urls[person.id])
        facts: dict[str, Any] = {"type": person.kind, "aliases": [person.name] if person.name not in ("", name) else []}
        facts |= {"title": self._title(person.id, person.name), "look": person.look}
        facts["revealed"] = person.revealed if self.is_gm else None
        facts["known_to"] = [self._link(pk) for pk in person.known_to or ()] or None
        blocks = [self.pictures.embeds(person.id), names.prose(person.look)]
        for character in self.characters[person.id]:
            sheet = self.game.sheet(self.game.load(character.sheet), self.rules, self.campaign.settings)
            facts |= sheets.properties(sheet)
            blocks += sheets.blocks(sheet, names)
            blocks += [section("Notes", names.prose(character.notes))]
            blocks += [section("Private notes", names.prose(character.private_notes))]
        for profile in self.profiles[person.id]:
            values = profile.model_dump()
            shown = {field.name: values[field.name] for field in _OTHER_FIELDS if not field.is_long}
            facts |= {key: value for key, value in shown.items() if value or key == "hp"}
            facts["tags"] = list(filter(None, map(tag, values["tags"].split(","))))
            blocks += self._profile(values)
        secrets = (names.line(one.text) + self._mark(one, not one.revealed) for one in self.secrets[person.id])
        ties = (
            f"{self._link(tie.source)} {names.line(tie.text)} {self._link(tie.target)}{self._mark(tie, tie.secret)}"
            for tie in self.relations[person.id]
        )
        return note(
            facts,
            *blocks,
            section("Secrets" if self.is_gm else "What has come out", secrets),
            section("In the city", (text + self._mark(one, not one.revealed) for one, text in self.city[person.id])),
            section("Ties", ties),
            section("Threads", map(self._thread, self.threads[person.id])),
            section(self.folders["mission"], (self._link(role.mission) for role in self.roles[person.id])),
        )

    def _profile(self, values: dict[str, Any]) -> Iterator[str]:
        yield section(self.words.impulse, self.names.prose(values["impulse"]))
        yield section("GM moves", map(self.names.line, values["moves"].splitlines()))
        # A tag property can't hold "+1 damage" as it was typed.
        yield section("Tags", self.names.line(values["tags"]))
        foe = Foe(self.rules, StatBlock.read(values["stat_block"]))
        for area in foe.areas.values():
            if area.rating or area.moves:
                moves = [self.names.line(move.text) for move in area.moves]
                yield section(f"{area.name} {area.rating}", moves or area.grade or "No moves")
        yield section("When hurt", map(self.names.line, foe.block.harm_moves.splitlines()))
        others = sorted((foe.block.model_extra or {}).items())
        yield section("Stat block", (self.names.line(f"{key}: {_plain(value)}") for key, value in others))
        yield from (section(one.label, self.names.prose(values[one.name])) for one in _OTHER_FIELDS if one.is_long)
        yield section("GM’s notes", self.names.prose(values["notes"]))

    def _thread(self, thread: ThreadRecord) -> str:
        text = self.names.line(thread.text)
        text = text if thread.used_up is None else f"~~{text}~~"
        owner = f"{self._link(thread.owner)}, {thread.kind}: " if thread.owner else ""
        name = self._link(thread.about) if thread.about else self.names.line(thread.known_as)
        about = f" ({name})" if name else ""
        return f"{owner}{text}{about}{_mark_secret(thread.secret)}"

    def _mission(self, mission: MissionRecord) -> str:
        names, lines = self.names, _by(self.beats[mission.id], "kind")
        tracks = (
            section(
                f"{Beat.Kind(kind).label}s",
                (f"[{' ' if one.done is None else 'x'}] {names.line(one.text)}" for one in lines[kind]),
            )
            for kind in Mission(kind=mission.kind).sections
        )
        cast = (self._link(role.person) + (" (major)" if role.major else "") for role in self.roles[mission.id])
        facts = {"type": mission.kind, "title": self._title(mission.id, mission.name), "finished": mission.finished}
        return note(facts, names.prose(mission.summary), names.prose(mission.text), section("Cast", cast), *tracks)

    def _scene(self, scene: SceneRecord) -> str:
        names, links = self.names, self.scene_links[scene.id]
        return note(
            {"type": "scene", "title": self._title(scene.id, scene.name), "played": scene.played},
            self.pictures.embeds(scene.id),
            names.prose(scene.caption),
            names.prose(scene.notes),
            section(capitalised(self.words.mission), [self._link(scene.mission)] if scene.mission else []),
            section("Place", [self._link(scene.where)] if scene.where else []),
            section("Cast", (self._link(link.person) for link in links if link.person)),
            section("Foes", (names.line(f"{group.name} ×{group.count}") for group in self.scene_foes[scene.id])),
            section("Clues", (names.line(self.clues[link.clue]) for link in links if link.clue)),
            section("Handouts", (self._link(link.handout) for link in links if link.handout)),
        )

    def _session(self, number: int) -> str:
        entries, write_ups = self.entries[number], self.notes[number]
        facts = {"type": "session", "number": number, "date": entries[0].created.date() if entries else None}
        facts["title"] = write_ups[0].title if write_ups else None
        log = section("Log", (self._entry(entry) for entry in entries if not entry.undone))
        return note(facts, *map(self._written, write_ups), log)

    def _entry(self, entry: EntryRecord) -> str:
        band = f"({self.game.manifest.band_names[entry.roll.band]})" if entry.roll else ""
        about = f" · {self._link(entry.person)}" if entry.person else ""
        listeners = f" to {', '.join(entry.to or ['the GM'])}" if entry.kind == "whisper" else ""
        said = f"{entry.name or entry.actor}{listeners}: " if entry.kind in ("talk", "whisper") else ""
        return (
            self.names.line(f"{said}{entry.text} {band} {entry.detail and '· ' + entry.detail}")
            + about
            + _mark_secret(entry.private)
        )
