"""A factory for each model. They write rows directly, with no log entry, so tests of play use actions instead."""

from io import BytesIO

from factory import LazyAttribute, LazyFunction, SelfAttribute, Sequence, SubFactory, Trait
from factory.django import DjangoModelFactory
from PIL import Image

from campaigns import models
from campaigns.pictures.storage import file_id
from characters.models import Character, SheetNote
from exchange import models as exchange
from exchange.models import Post, Webhook
from rules import library
from rules import models as rules
from rules.packs.schema.pack import Pack


def blank_webp():
    output = BytesIO()
    Image.new("RGB", (40, 30)).save(output, "WEBP")
    return output.getvalue()


def numbered(pattern):
    return Sequence(pattern.format)


def related(factory, **fields):
    """A row that is made along with another, in the same campaign."""
    return SubFactory(factory, campaign=SelfAttribute("..campaign"), **fields)


class PackFactory(DjangoModelFactory):
    class Meta:
        model = rules.Pack

    game = "umf"


class GameVersionFactory(DjangoModelFactory):
    class Meta:
        model = rules.GameVersion

    campaign = numbered("campaign-{}")
    text = "{game: coin, manifest: {name: Coin, stats: {luck: {label: Luck}}}, playbooks: [{id: a, name: A}]}"


class RuleFactory(DjangoModelFactory):
    pack = SubFactory(PackFactory)
    data = LazyAttribute(lambda rule: {"id": rule.key, "name": "A rule"})


class PlaybookFactory(RuleFactory):
    class Meta:
        model = rules.Playbook

    key = numbered("playbook-{}")


class PathFactory(RuleFactory):
    class Meta:
        model = rules.Path

    key = numbered("homebrew/path-{}")


class MoveFactory(RuleFactory):
    class Meta:
        model = rules.Move

    key = numbered("homebrew/tricks/move-{}")


class ExtraFactory(RuleFactory):
    class Meta:
        model = rules.Extra

    section = "tables"
    key = numbered("tables:homebrew/omens-{}")
    data = LazyAttribute(lambda rule: {"id": rule.key.partition(":")[2], "name": "Omens", "rows": ["Crows", "Fog"]})


def give_homebrew(campaign, **sections):
    """Gives the campaign a new pack of these rules."""
    campaign.pack = PackFactory(game=campaign.game)
    campaign.save(update_fields=["pack"])
    for row in library.rows_for(Pack.model_validate({"game": campaign.game, **sections}), campaign.pack):
        row.save()


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = models.Campaign

    name = "Night Shift"
    game = "umf"


class RowFactory(DjangoModelFactory):
    campaign = SubFactory(CampaignFactory)

    @classmethod
    def _adjust_kwargs(cls, **fields):
        # A row that straddled two campaigns would be hidden for the wrong reason, and a test of secrecy would pass.
        for name, value in fields.items():
            if isinstance(value, models.Row) and value.campaign_id != fields["campaign"].id:
                raise ValueError(f"{name} is in another campaign: pass campaign= too.")
        return fields


class SeatFactory(RowFactory):
    class Meta:
        model = models.Seat

    name = numbered("Player {}")


class CredentialFactory(RowFactory):
    class Meta:
        model = models.Credential

    seat = related(SeatFactory)
    kind = "device"
    digest = numbered("{:064x}")


class SubjectFactory(RowFactory):
    class Meta:
        model = models.Subject

    class Params:
        character = Trait(kind="character", name="Hero North", revealed=True)

    kind = "npc"
    name = numbered("Extra {:03}")


class ClaimFactory(RowFactory):
    class Meta:
        model = models.Claim

    subject = related(SubjectFactory, character=True)
    digest = numbered("{:064x}")


class EntryFactory(RowFactory):
    class Meta:
        model = models.Entry

    # Far past the places that actions will take in the same log.
    seq = Sequence(lambda number: 1_000_000 + number)
    text = "Something happens."


class ReceiptFactory(RowFactory):
    class Meta:
        model = models.Receipt

    seat = related(SeatFactory)
    key = numbered("tap-{}")
    digest = numbered("{:064x}")


class ThreadFactory(RowFactory):
    class Meta:
        model = models.Thread

    text = "The gold box"


class TodoFactory(RowFactory):
    class Meta:
        model = models.Todo

    kind = "talent"
    text = "Approve a talent"


class ProfileFactory(RowFactory):
    class Meta:
        model = models.Profile

    subject = related(SubjectFactory)


class FoeGroupFactory(RowFactory):
    class Meta:
        model = models.FoeGroup

    name = numbered("Thug {}")


class SecretFactory(RowFactory):
    class Meta:
        model = models.Secret

    subject = related(SubjectFactory)
    text = "She died on Tuesday."


class AliasFactory(RowFactory):
    class Meta:
        model = models.Alias

    subject = related(SubjectFactory)
    name = numbered("Alias {}")


class SharedDetailFactory(RowFactory):
    class Meta:
        model = models.SharedDetail

    subject = related(SubjectFactory)
    field = "status"
    text = "Missing"


class WhereaboutsFactory(RowFactory):
    class Meta:
        model = models.Whereabouts

    subject = related(SubjectFactory)
    place = related(SubjectFactory, kind="place")


class MembershipFactory(RowFactory):
    class Meta:
        model = models.Membership

    subject = related(SubjectFactory)
    faction = related(SubjectFactory, kind="faction")


class TurfFactory(RowFactory):
    class Meta:
        model = models.Turf

    faction = related(SubjectFactory, kind="faction")
    place = related(SubjectFactory, kind="place")


class GoalFactory(RowFactory):
    class Meta:
        model = models.Goal

    faction = related(SubjectFactory, kind="faction")
    text = "Sail home."


class ClockFactory(RowFactory):
    class Meta:
        model = models.Clock

    faction = related(SubjectFactory, kind="faction")


class RemarkFactory(RowFactory):
    class Meta:
        model = models.Remark

    subject = related(SubjectFactory)
    text = "She knows more than she says."


class MapFactory(RowFactory):
    class Meta:
        model = models.Map

    name = numbered("Map {}")


class PinFactory(RowFactory):
    class Meta:
        model = models.Pin

    map = related(MapFactory)
    subject = related(SubjectFactory)
    x = 0.5
    y = 0.5


class RelationFactory(RowFactory):
    class Meta:
        model = models.Relation

    source = related(SubjectFactory)
    target = related(SubjectFactory)
    text = "owes"


class ClueFactory(RowFactory):
    class Meta:
        model = models.Clue

    text = "There was frost inside the empty case."


class CaseFactory(RowFactory):
    class Meta:
        model = models.Case

    title = "The Gold Box"


class LeadFactory(RowFactory):
    class Meta:
        model = models.Lead

    case = related(CaseFactory)
    text = "Search the tunnels"


class CaseCardFactory(RowFactory):
    class Meta:
        model = models.CaseCard

    case = related(CaseFactory)
    clue = related(ClueFactory)


class ConnectionFactory(RowFactory):
    class Meta:
        model = models.Connection

    source = related(CaseCardFactory)
    target = related(CaseCardFactory, case=SelfAttribute("..source.case"))


class SpotFactory(RowFactory):
    class Meta:
        model = models.Spot

    board = "city"
    card = numbered("card-{}")
    x = y = 0


class QuestionFactory(RowFactory):
    class Meta:
        model = models.Question

    entry = related(EntryFactory)
    text = "What is coming next?"


class PortraitFactory(RowFactory):
    class Meta:
        model = models.Portrait

    subject = related(SubjectFactory)
    image = LazyFunction(blank_webp)


class PictureFactory(DjangoModelFactory):
    class Meta:
        model = models.Picture

    id = numbered("{:032x}")
    width, height = 40, 30


class HandoutFactory(RowFactory):
    class Meta:
        model = models.Handout

    title = numbered("Handout {}")


class HandoutPageFactory(RowFactory):
    class Meta:
        model = models.HandoutPage

    handout = related(HandoutFactory)
    number = Sequence(lambda number: number + 2)
    picture = SubFactory(PictureFactory)


class PictureFileFactory(DjangoModelFactory):
    class Meta:
        model = models.PictureFile

    picture = SubFactory(PictureFactory)
    width = SelfAttribute("picture.width")
    id = LazyAttribute(lambda file: file_id(file.picture.id, file.webp))
    webp = LazyFunction(blank_webp)


class MissionFactory(RowFactory):
    class Meta:
        model = models.Mission

    name = "The Dig"


class BeatFactory(RowFactory):
    class Meta:
        model = models.Beat

    mission = related(MissionFactory)
    kind = "danger"
    text = "The pit floods."


class RoleFactory(RowFactory):
    class Meta:
        model = models.Role

    mission = related(MissionFactory)
    subject = related(SubjectFactory)


class SceneFactory(RowFactory):
    class Meta:
        model = models.Scene

    name = numbered("Scene {}")


class SceneLinkFactory(RowFactory):
    class Meta:
        model = models.SceneLink

    scene = related(SceneFactory)
    subject = related(SubjectFactory)


class ScratchpadFactory(RowFactory):
    class Meta:
        model = models.Scratchpad


class NoteFactory(RowFactory):
    class Meta:
        model = models.Note

    title = numbered("Note {}")


class LimitFactory(RowFactory):
    class Meta:
        model = models.Limit

    kind = "veil"
    text = "Spiders"


class CharacterFactory(RowFactory):
    """A blank sheet. `cast.make` builds one by the rules."""

    class Meta:
        model = Character

    subject = related(SubjectFactory, character=True)
    id = SelfAttribute("subject.id")
    state = LazyFunction(dict)


class SheetNoteFactory(RowFactory):
    class Meta:
        model = SheetNote

    character = related(CharacterFactory)
    private = False
    text = "Cold to the touch."


class WebhookFactory(RowFactory):
    class Meta:
        model = Webhook

    number = "100000000000000000"
    token = "not-a-real-token"


class PostFactory(RowFactory):
    class Meta:
        model = Post

    webhook = related(WebhookFactory)
    about = numbered("{:016x}")
    seq = Sequence(int)
    text = "Hero North rolls."


class PassageFactory(RowFactory):
    class Meta:
        model = models.Passage

    note = related(NoteFactory)
    text = "> [!secret]\n> She left the token there herself."


class AttachmentFactory(RowFactory):
    class Meta:
        model = models.Attachment

    name = numbered("Picture {}.webp")


class NoteVersionFactory(RowFactory):
    class Meta:
        model = models.NoteVersion

    text = "As it was."


class LinkFactory(RowFactory):
    class Meta:
        model = models.Link

    source_type = "campaigns.note"
    key = name = "anna forth"


class LinkNameFactory(RowFactory):
    class Meta:
        model = models.LinkName

    target_type = "campaigns.subject"
    key = "anna forth"


class ImportJobFactory(DjangoModelFactory):
    class Meta:
        model = exchange.ImportJob

    filename = "Vault.zip"
    size = 1


class JobPartFactory(DjangoModelFactory):
    job = SubFactory(ImportJobFactory)


class UploadPieceFactory(JobPartFactory):
    class Meta:
        model = exchange.UploadPiece

    offset = 0
    data = b"#"


class ConvertedFileFactory(JobPartFactory):
    class Meta:
        model = exchange.ConvertedFile


class PreviewLineFactory(JobPartFactory):
    class Meta:
        model = exchange.PreviewLine

    title = "The Weir"
    kind = "page"


class DeliveryFactory(RowFactory):
    class Meta:
        model = exchange.Delivery


class RewriteFactory(RowFactory):
    class Meta:
        model = exchange.Rewrite

    delivery = related(DeliveryFactory)
    column = "text"


class OriginFactory(RowFactory):
    class Meta:
        model = exchange.Origin

    kind = "page"
    written = '{"rows": {"main": "gone"}}'
