"""The campaigns that a release stores: between them they have every game, every kind of row and every audience."""

from campaigns.models import Campaign
from campaigns.seats import seating
from characters.queries import party
from exchange.models import ImportJob, Webhook
from exchange.notebooks.notebook import Item
from rules import own_games
from tests.campaigns.people.verbs import add, picture
from tests.exchange.archive.tables import LUCK, brew_luck
from tests.exchange.intake.verbs import store
from tests.guards.access.world import World
from tests.support import cast
from tests.support.cast import act, do
from tests.support.factories import ConvertedFileFactory, ReceiptFactory, SeatFactory
from tests.table.own_game.verbs import FERRY


def every_corner(game):
    world = World(game).plant()
    gm, ids = world.gm, world.ids
    do(gm, "lend_sheet", subject=ids["ally"], seat=world.owner.id)
    do(gm, "end_session", answers=[True, False, True])
    do(gm, "start_session", away=[ids["ally"]])
    if game == "umf":
        act(world.owner, ids["hero"], "level_up", score="str", moves=["umf/ghost/poltergeist"])
        do(gm, "drop_in_mission", source="umf/the-revelation")
    else:
        do(gm, "rate_foe", subject=ids["npc"], area="Combat", rating=2)
    act(world.owner, ids["hero"], "xp", amount=1)
    store(gm, Item("key", "page", "ZQBROUGHT", "[[Anna Forth]] left.", folder="ZQVAULT"), existing="update")
    ConvertedFileFactory(job=ImportJob.objects.get(pk=ids["import"]))
    ReceiptFactory(campaign=gm.campaign, seat=gm)
    # Its row is kept, but no server that opens these files may call Discord.
    Webhook.objects.update(stopped=True)
    return _stored(ids, gm=gm, owner=world.owner, spectator=world.spectator, revoked=world.revoked)


def small_table(game, gm, stat, **build):
    """A sheet with homebrew, and something for each audience."""
    owner, campaign = cast.owner(gm.campaign), gm.campaign
    brew_luck(gm, stat=stat)
    hero = cast.make(owner, **build)
    ids = {"game": game, "campaign": campaign.id, "code": campaign.join_code, "luck": LUCK, "hero": hero}
    do(gm, "start_session")
    act(gm, hero, "take_move", move=LUCK, free=True)
    ids["roll"] = act(owner, hero, "roll", move=LUCK, faces=[6, 6]).id
    ids["npc"] = add(gm, "Anna Forth", revealed=True, notes="ZQNOTES").id
    do(gm, "set_portrait", subject=ids["npc"], image=picture())
    ids["hidden"], ids["informant"] = add(gm, "ZQNAME").id, add(gm, "ZQINFORMANT").id
    do(gm, "reveal", id=ids["informant"], to=[hero])
    do(owner, "write_sheet_note", character=hero, text="ZQDIARY", private=True)
    ids["private"] = do(owner, "add_note", title="ZQPRIVATE").data["note"]
    return _stored(ids, gm=gm, owner=owner, spectator=cast.spectator(campaign), revoked=SeatFactory(campaign=campaign))


def _stored(ids, **seats):
    kinds, gm = ("device", "link", "key"), seats["gm"]
    ways_in = {name: {kind: seating.issue(seat, kind) for kind in kinds} for name, seat in seats.items()}
    do(gm, "remove_seat", seat=seats["revoked"].id, replace_link=False)
    gm.campaign = Campaign.objects.get(pk=gm.campaign_id)
    sheets = {one.id: {"name": one.name, **one.sheet.summary()} for one in party(gm)}
    return {"ids": ids, "ways_in": ways_in, "sheets": sheets}


def fill():
    return [
        every_corner("umf"),
        every_corner("kult"),
        small_table("dw", cast.gm("dw"), "wis", playbook="wizard"),
        small_table(
            "own",
            seating.start_own_game("The crossing", own_games.draft(FERRY.encode(), "ferry.yaml")),
            "nerve",
            playbook="pilot",
        ),
    ]
