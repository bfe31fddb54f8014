"""Who may ask for what: at least one call for every route, and each of its methods."""

import base64

from campaigns.models import Campaign
from campaigns.seats import seating
from tests.campaigns.people.verbs import picture
from tests.exchange.archive.tables import export
from tests.guards.access.visitor import ANYONE, GMS, KEYED, OWNER, PLAYERS, SEATED, Call, get, post
from tests.table.own_game.verbs import SMALLEST

NOBODY = frozenset()
C, CH, API = "/c/{campaign}/", "/ch/{hero}/", "/api/v1/"
AC = API + "campaigns/{campaign}/"


def gets(who, prefix, urls, game=""):
    return [get(who, prefix + url.removeprefix("."), game) for url in urls.split()]


def campaign_file(world):
    world.gm.campaign = Campaign.objects.get(pk=world.campaign.id)
    return export(world.gm)


def character_file(world):
    return export(world.gm, world.ids["hero"])


OPEN = [
    *gets(ANYONE, "/rules/", ". credits/ {game}/?q=harm {game}/hits/?q=harm {game}/gm/ {game}/terms/"),
    *gets(ANYONE, "/", ". healthz readyz check check/stream key import join/{code} c/{campaign}/view-as/stop?next=/"),
    *gets(ANYONE, "/rules/umf/", "paths/ghost/ playbooks/dedicated/ articles/damage/ tables/hair/ spells/ gear/"),
    get(ANYONE, "/rules/kult/npc-moves/"),
    *gets(ANYONE, API, "openapi.json docs games/{game}/moves games/{game}/playbooks games/{game}/gear"),
    *gets(ANYONE, API, "games games/{game}/concepts"),
    *gets(ANYONE, "/join/{code}/", "mine ready?missed= cover/{cover} portrait/{ally}"),
    post(ANYONE, "/join/{code}/take", character="{spare}"),
    get(NOBODY, API),
    post(ANYONE, "/start", name="New"),
    post(ANYONE, "/solo"),
    post(ANYONE, "/demo"),
    *gets(ANYONE, "/", "own-game rules/pack.schema.json"),
    post(ANYONE, "/own-game", name="New", file=SMALLEST.encode()),
    post(ANYONE, "/own-game/check", file=SMALLEST.encode()),
    # These are for the GM of a game of their own, which tests/table/own_game plays.
    get(NOBODY, C + "game.yaml"),
    post(NOBODY, C + "game/check", file=SMALLEST.encode()),
    post(NOBODY, C + "game/replace", file=SMALLEST.encode()),
    post(ANYONE, API + "campaigns", name="New"),
    post(ANYONE, API + "campaigns/import", campaign_file),
    # The code or the token is the key to these.
    post(ANYONE, "/key", token=lambda world: seating.issue(world.owner, "link")),
    post(ANYONE, "/join/{code}/seat", name="Newcomer"),
    post(ANYONE, "/join/{code}/claim", subject="{hero}"),
    post(ANYONE, API + "join", code="{code}", name="Newcomer"),
    # These are for the device that asked, and for one that made the character alone.
    get(NOBODY, "/claims/{claim}"),
    post(NOBODY, "/join/{code}/bring", character="{hero}"),
]

SEATS = [
    *gets(SEATED, C, "seats sign-out"),
    post(SEATED, C + "sign-out"),
    get(PLAYERS, C + "invite"),
    post(GMS, C + "invite"),
    post(OWNER, C + "seats/{owner}/keys", kind="key", label="Bot"),
    post(GMS, C + "seats/{gm}/keys", kind="link"),
    post(frozenset({"owner"}), C + "seats/{owner}/choose"),
    *gets(GMS, C, "seats/{owner}/remove seats/{co_gm}/demote settings spectator-link view-as presence"),
    get(OWNER, C + "credentials/{key}/revoke"),
    post(GMS, C + "spectator-link", open=True),
    post(GMS, C + "view-as", seat="{owner}"),
    post(GMS, C + "restore"),
    # This is for a demo's GM, whom tests/table/test_demo.py plays.
    post(NOBODY, C + "demo", role="player"),
    *gets(KEYED, API, "seat seat/keys?cursor="),
    post(KEYED - {"spectator"}, API + "seat/keys", label="Bot"),
    Call(frozenset({"owner"}), "DELETE", API + "seat/keys/{key}"),
]

TABLE = [
    *gets(SEATED, C, ". watch refresh stream?after=start log log/older?before={entry} end-session?character={hero}"),
    *gets(GMS, C, "start-session?after=1 secret-dice party/{hero} party/{hero}/miss gm-moves"),
    get(GMS, C + "log/{blow}/deal", "umf"),
    post(GMS, C + "secret-dice", dice="d6"),
    post(PLAYERS, C + "do", type="add_thread", text="A thread", _next="/"),
    *gets(SEATED, C, "safety/ search?q=anna search/hits?q=anna homebrew-rule/{luck}"),
    post(PLAYERS, C + "safety/limits", kind="line", text="Drowning"),
    post(PLAYERS, C + "safety/pause"),
    post(PLAYERS, C + "safety/resume"),
    *gets(SEATED, C, "deleted deleted?before={entry}"),
    *gets(SEATED, AC, "deleted?cursor= log?cursor= events search?q=anna threads?cursor="),
    post(PLAYERS, AC + "threads", text="A thread"),
    post(GMS, AC + "actions", type="start_session"),
    *gets(GMS, C, "next-session pitch"),
    post(PLAYERS, C + "looked", entry="{entry}"),
    get(SEATED, C + "next-session.ics"),
    *gets(SEATED, AC, "next-session next-session.ics"),
    post(OWNER, API + "entries/{entry}/undo"),
]

STORY = [
    *gets(SEATED, C, "people?q=&kind=&tag=&show=&status=&under=&page= people/ties?centre={npc} threads?kind=&page="),
    *gets(SEATED, "/", "people/{npc} people/{npc}/portrait threads/{thread}/edit"),
    *gets(GMS, "/people/", "{hidden} {hidden}/portrait {npc}/harm {npc}/numbers {npc}/merge"),
    *gets(GMS, "/", "threads/{gm_thread}/edit"),
    get(OWNER, "/threads/{own_thread}/edit"),
    post(GMS, C + "people/add", name="Someone"),
    post(GMS, C + "people/merge", subject="{place}", into="{npc}"),
    post(GMS, "/people/{npc}/portrait/new", image=picture()),
    post(OWNER, "/people/{hero}/portrait/new", image=picture()),
    *gets(GMS, C, "missions missions/{mission} missions/{mission}/edit beats/{beat} generators"),
    get(GMS, C + "generators/roll?generator=umf/person&place=page", "umf"),
    *gets(SEATED, C + "journal", "?page= /sessions/1 /notes/{note} /notes/{note}/edit"),
    *gets(OWNER, C + "journal/notes/", "{private} {private}/edit"),
    *gets(GMS, C + "journal/", "notes/{prep} sessions/1/edit"),
    *gets(SEATED, C + "journal", "?folder=Case /find?q=zq /folder?path=Case /notes/{note}?edit="),
    *gets(SEATED, C + "journal/notes/{note}/", "versions versions?version={version}"),
    get(GMS, C + "journal/notes/{note}/as-player?who={hero}"),
    *gets(SEATED, C + "editor/complete?q=", "zq mister anna"),
    post(SEATED, C + "editor/preview", text="[[Anna Forth]] [[Mister Grey]]"),
    post(PLAYERS, C + "editor/pictures", file=picture()),
    *gets(SEATED, API, "campaigns/{campaign}/notes?cursor= notes/{note}"),
    post(PLAYERS, AC + "notes", title="A note"),
    Call(PLAYERS, "PATCH", API + "notes/{note}", {"text": "More"}),
    Call(OWNER, "DELETE", API + "notes/{note}"),
    get(GMS, "/pictures/attachment/{attachment}/{attached}"),
    post(PLAYERS, C + "journal/notes", title="A note"),
    *gets(SEATED, API, "campaigns/{campaign}/npcs?cursor= npcs/{npc}"),
    get(GMS, API + "npcs/{hidden}"),
    post(GMS, AC + "npcs", name="Someone", hp={"max": 3}, secrets=["A secret"]),
    Call(GMS, "PATCH", API + "npcs/{npc}", {"look": "Tired", "hp": {"value": 2}}),
    *gets(GMS, C + "foes/{npc}/", "stat-block aim?move=kult/combat/shock&button=0", "kult"),
    post(GMS, C + "foes/{npc}/stat-block", area="Combat", rating=2, game="kult"),
    get(GMS, C + "aids/harm", "kult"),
]

FIGHTS = [
    *gets(GMS, C + "foes/", "add?name=a&scene= {npc}/attack {group}/attack {group}/edit {group}/harm/2"),
    get(GMS, C + "foes/{group}/stat-block", "kult"),
    *gets(GMS, C + "threats/", "build?name=Imp build?threat={own_threat}&scene="),
    *gets(GMS, C + "homebrew-rule/", "{threat} {own_threat}"),
    post(GMS, C + "threats/preview", hp=3),
    *gets(SEATED, API, "campaigns/{campaign}/foes?cursor= foes/{group}"),
    *gets(GMS, API, "foes/{hidden_group} campaigns/{campaign}/threats?q= campaigns/{campaign}/threat-builder"),
    post(GMS, AC + "foes", threat="{threat}", count=2),
    Call(GMS, "PATCH", API + "foes/{group}", {"count": 5}),
    Call(GMS, "DELETE", API + "foes/{group}"),
    post(GMS, AC + "threats", name="Imp", hp=3),
    Call(GMS, "DELETE", AC + "threats/{own_threat}"),
]

SHEETS = [
    *gets(SEATED, C, "party sheet mine case badges?read=start"),
    *gets(PLAYERS, C, "new new/playbooks new/concept/{concept}"),
    post(PLAYERS, C + "new/make", concept="{concept}", name="New"),
    post(GMS, C + "new/make", concept="{concept}", name="New", then="leave"),
    post(PLAYERS, AC + "characters", concept="{concept}", name="New"),
    get(GMS, C + "homebrew/concept-from/{hero}"),
    post(PLAYERS, C + "begin", playbook="{playbook}"),
    *gets(SEATED, CH, ". intents open/move?key={luck} roll?entry={roll}"),
    *gets(OWNER, CH, "roll?move={luck}&assisting=true roll?entry={secret_roll} build/review add-move?q=&path=&stat="),
    *gets(OWNER, CH, "level-up?stage= choices?move={luck}"),
    *gets(OWNER, CH, "use?step={step} take?move=umf/ghost/poltergeist level-up/take?move=umf/ghost/poltergeist", "umf"),
    post(OWNER, CH + "do", type="xp", amount=1, _next="/"),
    *gets(SEATED, CH, "open/coin open/prepare?key={luck}", "umf"),
    post(OWNER, CH + "open/dice", type="dice", dice="d6"),
    get(OWNER, CH + "rolls"),
    post(OWNER, CH + "roll", move="{luck}", go=True, tray="one"),
    post(OWNER, CH + "roll", move="{luck}", entry="{roll}", bonus=1),
    post(OWNER, CH + "take?move=umf/ghost/poltergeist", game="umf"),
    post(OWNER, CH + "level-up/take?move=umf/ghost/poltergeist", game="umf"),
    post(OWNER, CH + "choices?move={luck}", note="Mine"),
    *gets(SEATED, API, "campaigns/{campaign}/characters characters/{hero}"),
    *gets(OWNER, API, "characters/{hero}/buttons entries/{roll}/choices entries/{secret_roll}/choices"),
    get(OWNER, API + "characters/{hero}/harm?amount=1"),
    post(PLAYERS, AC + "characters", name="New", playbook="dedicated", moves=["umf/ghost/poltergeist"], game="umf"),
    post(PLAYERS, AC + "characters", name="New", archetype="detective", attributes={"soul": 1}, game="kult"),
    post(OWNER, API + "characters/{hero}/actions", type="roll", move="{luck}"),
    post(OWNER, API + "entries/{roll}/retotal", bonus=1),
]

FILES = [
    *gets(SEATED, C + "files", ". /export /archive /vault?edition="),
    *gets(SEATED, "/", "ch/{hero}/export api/v1/campaigns/{campaign}/export api/v1/characters/{hero}/export"),
    get(PLAYERS, C + "files/character"),
    post(PLAYERS, C + "files/character", file=character_file),
    post(PLAYERS, C + "files/character/preview", file=character_file),
    get(SEATED, AC + "archive"),
    get(GMS, C + "space"),
    post(GMS, C + "space/clear", until="2001-01-01T00:00:00Z"),
    post(PLAYERS, AC + "characters/import", character_file),
    *gets(SEATED, C + "files/", "npcs.csv threads.csv"),
    get(GMS, C + "files/discord"),
    get(ANYONE, "/imports"),
    post(ANYONE, "/imports/begin", filename="A.md", size=8),
    get(GMS, C + "imports"),
    post(GMS, C + "imports/begin", filename="A.md", size=8),
    get(GMS, "/imports/{import}"),
    post(GMS, "/imports/{import}/pieces/0", b"Somebody"),
    post(GMS, "/imports/{import}/choose", kind="place"),
    post(GMS, "/imports/{import}/list", wanted="npcs"),
    post(GMS, "/imports/{import}/go"),
    post(GMS, "/imports/{import}/drop"),
    # It is for the browser that sent the archive.
    post(NOBODY, "/imports/{stray_import}/open"),
    post(GMS, AC + "import?filename=A.md", b"It rained."),
    post(GMS, C + "files/list/preview", wanted="npcs", pasted="Name,Look\nSomebody,Tall"),
    post(GMS, C + "files/list", wanted="threads", content=base64.urlsafe_b64encode(b"A thread").decode()),
    post(GMS, AC + "npcs/import?filename=npcs.csv", b"Name,Look\nSomebody,Tall"),
]

HB, PACK = C + "homebrew", b"game: umf\ngear: [{id: homebrew/rope, name: Rope}]"
HOMEBREW = [
    *gets(SEATED, HB, ". /pack.yaml"),
    get(PLAYERS, HB + "/moves/new?starter=&todo="),
    *gets(GMS, HB, "/moves/edit/{luck} /moves/delete/{luck}"),
    get(GMS, HB + "/wording?move={basic}"),
    *(post(GMS, f"{HB}/wording/{verb}", move="{basic}", words={"name": "Ours"}) for verb in ("preview", "save")),
    post(SEATED, HB + "/check", pack=PACK),
    post(PLAYERS, HB + "/upload", pack=PACK),
    post(SEATED, HB + "/gear/preview", name="Rope"),
    post(PLAYERS, HB + "/gear/save", name="Rope"),
    post(PLAYERS, HB + "/paths/save", name="Sailor"),
    get(GMS, HB + "/tables/new"),
    post(GMS, HB + "/tables/save", name="Weather", rows=["Rain", "Fog"]),
    post(SEATED, HB + "/playbooks/preview", name="Sailor"),
    get(SEATED, AC + "homebrew"),
    post(PLAYERS, AC + "homebrew", PACK),
    post(OWNER, HB + "/moves/save", name="Knots", text="Tie one.", in_path="homebrew/gambler", character="{hero}"),
]

PAPER = [
    *gets(SEATED, "/", "ch/{hero}/sheet.pdf?size=a4 api/v1/characters/{hero}/sheet.pdf?size=a4"),
    *gets(SEATED, C, "print?character={hero} playbook.pdf?playbook={playbook} moves.pdf"),
    get(GMS, C + "brief.pdf"),
    *gets(ANYONE, "/rules/{game}/", "playbook.pdf?playbook={playbook} moves.pdf"),
    *gets(ANYONE, "/", "manifest.webmanifest worker.js offline/ offline/seats offline/rules/{game}"),
]

PICTURES = [
    *gets(SEATED, "/pictures/", "campaign/{campaign}/{picture}?w=320 subject/{place}/{picture}"),
    get(GMS, "/pictures/subject/{hidden}/{picture}"),
    post(GMS, "/pictures/subject/{place}/new", file=picture()),
    *gets(SEATED, C + "handouts", "?page= /to-keep /{handout} /{handout}/copy"),
    *gets(OWNER, C + "handouts/", "{told_handout} {told_handout}/copy"),
    *gets(GMS, C + "handouts/", "new {gm_handout} {handout}/edit"),
    get(SEATED, "/pictures/handout/{handout}/{picture}"),
    *gets(OWNER, "/pictures/", "handout/{told_handout}/{picture} handoutpage/{told_page}/{page_picture}"),
    post(GMS, C + "handouts/upload", file=picture()),
    post(GMS, C + "handouts/{handout}/upload", file=picture((9, 9))),
    *gets(SEATED, API, "campaigns/{campaign}/handouts?cursor= handouts/{handout} campaigns/{campaign}/cover"),
    post(GMS, AC + "handouts?title=Map&description=", picture()),
    post(GMS, AC + "handouts/written", title="A letter", text="Dear Hero"),
    Call(GMS, "PATCH", API + "handouts/{handout}", {"title": "Another", "text": "Words", "description": "A plan"}),
    Call(GMS, "DELETE", API + "handouts/{handout}"),
    Call(GMS, "PUT", API + "handouts/{handout}/pages", picture((9, 9))),
    Call(GMS, "PUT", AC + "cover", picture((9, 9))),
    Call(GMS, "DELETE", AC + "cover"),
]

REVEALS = [
    *gets(SEATED, C, "clues tell/{clue}"),
    get(OWNER, C + "tell/{told_clue}"),
    get(PLAYERS, C + "whisper?to={hero}"),
    *gets(GMS, C, "who-knows/{clue}?show= who-knows/{informant} clues/{clue}"),
    *gets(SEATED, API, "campaigns/{campaign}/clues?cursor= clues/{clue}"),
    post(GMS, AC + "clues", text="A clue"),
    Call(GMS, "PATCH", API + "clues/{clue}", {"text": "Another"}),
    Call(GMS, "DELETE", API + "clues/{clue}"),
]

SCENES = [
    *gets(GMS, C, "scenes?page= scenes/new scenes/{scene} scenes/{scene}/edit scenes/{staged} scenes/{staged}/edit"),
    *gets(GMS, C + "table/", "finds generator mission threads"),
    *gets(GMS, AC, "scenes?cursor= scratchpad"),
    *gets(GMS, API, "scenes/{scene} scenes/{staged}"),
    get(SEATED, AC + "stage"),
    post(GMS, AC + "scenes", name="A scene", place="{place}", cast=["{npc}"], clues=["{clue}"]),
    Call(GMS, "PATCH", API + "scenes/{staged}", {"caption": "Dawn", "cast": ["{npc}"]}),
    Call(GMS, "DELETE", API + "scenes/{scene}"),
    *gets(GMS, API, "campaigns/{campaign}/missions?cursor= campaigns/{campaign}/ready-missions missions/{mission}"),
    post(GMS, AC + "missions", name="A mission", summary="In short", text="At length"),
    Call(GMS, "PATCH", API + "missions/{mission}", {"name": "Another"}),
    Call(GMS, "DELETE", API + "missions/{mission}"),
    Call(GMS, "PUT", API + "scenes/{scene}/picture", picture((9, 9))),
    Call(GMS, "DELETE", API + "scenes/{scene}/picture"),
    Call(GMS, "PATCH", AC + "scratchpad", {"text": "Big Lou"}),
]

CASES = [
    *gets(SEATED, C, "cases cases/{case} cases/{case}/board cases/{case}/pin?q= cases/{case}/connect?source="),
    *gets(SEATED, C, "board?centre={npc} board/find?q= board/list?centre={npc} cases/{case}/board/list"),
    *gets(OWNER, C, "cases/{told_case} cases/{case}/edit leads/{lead} connections/{theory}"),
    *gets(SEATED, AC, "cases?cursor= leads?cursor= questions"),
    *gets(SEATED, API, "cases/{case} cases/{case}/board"),
    post(PLAYERS, AC + "cases", title="A case"),
    post(PLAYERS, AC + "leads", case="{case}", text="A lead"),
    Call(OWNER, "PATCH", API + "cases/{case}", {"goal": "Another"}),
    Call(OWNER, "PATCH", API + "leads/{lead}", {"text": "Another"}),
    *(Call(OWNER, "DELETE", API + one) for one in ("cases/{case}", "leads/{lead}")),
]

CALLS = [*OPEN, *REVEALS, *PICTURES, *SEATS, *TABLE, *STORY, *FIGHTS, *SHEETS, *FILES, *HOMEBREW, *PAPER]
CALLS += CASES + SCENES

CITY = [
    *gets(SEATED, C + "city", ". ?at={npc}&map={map}&edit=all ?at={faction}&by=faction&fold=open:elsewhere&q="),
    *gets(SEATED, C, "city?at={place}&fold=open:elsewhere people?under={place} people?under={faction}"),
    *gets(SEATED, "/people/", "{npc}/dossier {faction}/dossier?edit=all {place}/dossier?edit={remark}.remark"),
    get(SEATED, "/people/{npc}?edit=all.alias.where.faction.secret.tie.thread.share-role.who-{alias}"),
    get(SEATED, "/people/{faction}?edit=member.turf"),
    get(SEATED, "/pictures/map/{map}/{picture}"),
    *gets(GMS, C, "city/new?at= maps/{map} maps/{map}/pin?x=0.1&y=0.2"),
    post(GMS, C + "maps/upload", file=picture()),
    *gets(SEATED, AC, "places?cursor= factions?cursor= ties?cursor= maps?cursor="),
    *gets(SEATED, API, "places/{place} factions/{faction} ties/{tie} maps/{map} dossiers/{npc}/facts"),
    post(GMS, AC + "places", {"name": "The Heron", "in": "{place}"}),
    post(GMS, AC + "factions", name="The Clerks"),
    post(GMS, AC + "ties", source="{npc}", target="{place}", text="haunts"),
    post(GMS, AC + "maps?name=Docks", picture()),
    Call(GMS, "PUT", API + "maps/{map}/picture", picture((9, 9))),
    Call(GMS, "DELETE", API + "npcs/{npc}"),
    *(Call(GMS, "PUT", API + "dossiers/{npc}/" + what, picture((9, 9))) for what in ("portrait", "picture")),
    *(Call(GMS, "DELETE", API + "dossiers/{npc}/" + what) for what in ("portrait", "picture")),
    post(PLAYERS, AC + "attachments?filename=weir.png", picture((9, 9))),
    *(Call(GMS, "PATCH", API + path, {"look": "Wet"}) for path in ("places/{place}", "factions/{faction}")),
    Call(GMS, "PATCH", API + "ties/{tie}", {"text": "fears"}),
    *(Call(GMS, "DELETE", API + path) for path in ("places/{place}", "factions/{faction}", "ties/{tie}")),
]
CALLS += CITY
