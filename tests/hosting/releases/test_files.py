"""Each release's exports, archives and packs open in this one, and its rules are still where they were."""

import pytest
from django.test import Client

from campaigns.models import Seat
from characters.queries import member
from exchange.archive.importing import import_campaign
from rules.packs import yaml_text
from tests.exchange.archive.tables import LUCK, bring, export
from tests.exchange.archive.zips import archive, claim, unpacked
from tests.hosting.releases.answers import rules_page
from tests.hosting.releases.kept import RELEASES, answers_of, each_release, markers
from tests.support import cast
from tests.support.cast import act
from tests.table.own_game import verbs as own_game


def each(*patterns):
    files = sorted(file for pattern in patterns for file in RELEASES.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parent.name}/{file.name}")


def game_of(file):
    return file.name.partition(".")[0]


def new_table(file):
    """The GM of a new campaign of the file's game."""
    if game_of(file) == "own":
        return own_game.start(file.with_name("own.game.yaml").read_bytes())
    return cast.gm(game_of(file))


def but_for_pictures(skipped):
    """JSON names the pictures that it doesn't hold."""
    return [line for line in skipped if not line.startswith("A picture that a file like this can't hold")]


def exported_to(seat):
    return markers(export(Seat.objects.get(pk=seat.pk)).decode())


@each("*.campaign.json", "*.umf.zip")
def test_a_campaigns_file_opens_with_its_secrets_kept(db, file):
    then = {seat: set(one["exported"]) for seat, one in answers_of(file.parent)["seats"][game_of(file)].items()}
    gm, skipped = import_campaign(file)
    is_archive = file.suffix == ".zip"
    assert (skipped if is_archive else but_for_pictures(skipped)) == []
    assert exported_to(gm) == then["gm"]
    assert exported_to(cast.teammate(gm.campaign)) == exported_to(cast.spectator(gm.campaign)) == set()
    # JSON gives the GM what a player wrote in private, and an archive gives it back to them.
    returned = exported_to(claim(gm, "Hero North"))
    assert {"ZQDIARY"} <= returned <= then["owner"]
    if is_archive:
        # No file holds a deleted note, and what is gone counts as hidden.
        assert returned == then["owner"] - {"ZQOWNGONE"}
        pictures = {data for name, data in unpacked(file.read_bytes()).items() if ".webp" in name}
        assert pictures == {data for name, data in unpacked(archive(gm)).items() if ".webp" in name}


@each("*.character.json")
def test_a_characters_file_opens_and_plays(db, file):
    gm = new_table(file)
    owner = cast.owner(gm.campaign)
    hero, skipped = bring(owner, file.read_bytes())
    assert (but_for_pictures(skipped), member(owner, hero).name) == ([], "Hero North")
    assert "ZQDIARY" in exported_to(owner) and exported_to(cast.teammate(gm.campaign)) == set()
    assert act(owner, hero, "roll", move=LUCK).text.startswith("Hero North rolled Press Your Luck")


@each("*.pack.yaml")
def test_a_pack_opens_whole_and_its_prep_stays_the_gms(db, program_of, file):
    gm = new_table(file)
    address = f"/api/v1/campaigns/{gm.campaign_id}/homebrew"
    reply = program_of(gm).post(address, file.read_bytes(), "application/yaml")
    assert reply.status_code == 200, reply.text
    sections = {name: rules for name, rules in yaml_text.load(file.read_bytes()).items() if isinstance(rules, list)}
    stored = program_of(gm).get(address).json()
    assert {name: stored[name] for name in sections} == sections
    seen = program_of(cast.teammate(gm.campaign)).get(address).text
    assert LUCK in seen and markers(seen) == set()


@each_release
@pytest.mark.sqlite
def test_its_rules_keep_their_ids_and_their_addresses(db, release):
    for game, rules in answers_of(release)["rules"].items():
        for kind, ids in rules["ids"].items():
            now = Client().get(f"/api/v1/games/{game}/{kind}").json()["items"]
            assert set(ids) <= {rule["id"] for rule in now}
        assert len(rules["pages"]) > 20
        for path, then in rules["pages"].items():
            now = rules_page(Client().get(path, follow=True).text)
            assert (now["heading"], set(then["anchors"]) - set(now["anchors"])) == (then["heading"], set()), path
