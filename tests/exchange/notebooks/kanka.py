"""A small Kanka export of our own. Every word that was private there starts with HUSH."""

import json

from tests.campaigns.people.verbs import picture

EVERYONE, ADMINS, AUTHOR_AND_ADMINS, AUTHOR, MEMBERS = 1, 2, 3, 4, 5
TYPES = {"characters": 1, "families": 2, "locations": 3, "organisations": 4, "items": 5, "notes": 6}
TYPES |= {"quests": 10, "tags": 12, "maps": 17, "timelines": 18}


def entity(module, pk, own_id, name, top=None, **fields):
    inner = {
        "id": pk,
        "entity_id": own_id,
        "type_id": TYPES.get(module),
        "name": name,
        "entry": None,
        "parent_id": None,
    }
    record = {
        "id": own_id,
        "name": name,
        "is_private": 0,
        **(top or {}),
        "entity": {"is_private": False} | inner | fields,
    }
    return {f"{module}/slug_{pk}.json": json.dumps(record)}


def image(uuid, name, visibility=EVERYONE):
    about = json.dumps({"id": uuid, "name": name, "ext": "png", "visibility_id": visibility})
    return {f"gallery/{uuid}.json": about, f"gallery/{uuid}.png": picture()}


def export(*parts):
    files = {"info.json": '{"kanka_version": "3.15"}', "campaign.json": '{"id": 1, "name": "The Weir"}'}
    return files | {path: data for part in parts for path, data in part.items()}


def post(name, visibility, pk=0):
    return {
        "id": pk,
        "name": name,
        "entry": f"<p>{name} body</p><ul><li>{name} item</li></ul>",
        "visibility_id": visibility,
    }


def tie(pk, target, words, visibility=EVERYONE, mirror=None):
    return {"id": pk, "target_id": target, "relation": words, "visibility_id": visibility, "mirror_id": mirror}


def town():
    """The two sets of ids overlap throughout, so that mixing them up links the wrong thing."""
    hesper = {
        "title": "Lock keeper",
        "age": 41,
        "is_personality_visible": 0,
        "characterTraits": [
            *[{"name": "Hair", "entry": "Tarred", "section_id": 1, "is_private": 0}] * 2,
            {"name": "Scar", "entry": "HUSHSCAR", "section_id": 1, "is_private": 1},
            {"name": "Fear", "entry": "HUSHFEAR", "section_id": 2, "is_private": 0},
        ],
        "organisationMemberships": [{"organisation_id": 1, "role": "Clerk", "is_private": 0}],
        "characterFamilies": [{"character_id": 2, "family_id": 1}],
    }
    attributes = [
        {"id": 1, "name": "Depth", "value": "Nine feet", "type_id": 1, "is_private": 0},
        {"id": 2, "name": "HUSHNAME", "value": "HUSHVALUE", "type_id": 1, "is_private": 1},
        {"id": 3, "name": "Flooded", "value": "on", "type_id": 3},
    ]
    legend = (
        "<p>[character:1] owes [entity:2|her brother], [character:2], [character:2|field:title]"
        " and [character:2|alias:7]."
        " [character:1|alias:5|anchor:x] is [character:1|field:title], not [character:1|alias:6]."
        " See [post:8], [post:9] and [note:99]. It is {attribute:1} and {attribute:2}.</p>"
        '<img data-gallery-id="bb"><img data-gallery-id="cc">'
    )
    aliases = [
        {"id": 5, "type_id": 3, "name": "The Heron", "visibility_id": EVERYONE},
        {"id": 6, "type_id": 3, "name": "HUSHALIAS", "visibility_id": ADMINS, "metadata": []},
    ]
    posts = [post("Rumour", EVERYONE, 8), post("Rumour", EVERYONE), post("Gossip", MEMBERS)]
    posts += [post("HUSHTRUTH", ADMINS, 9), post("HUSHBOTH", AUTHOR_AND_ADMINS), post("HUSHMINE", AUTHOR)]
    brother = {"is_private": 1, "title": "HUSHTITLE"}
    members = [{"character_id": 2, "role": "Clerk"}, {"character_id": 1, "role": "HUSHROLE", "is_private": 1}]
    elements = [
        {"entity_id": 1, "role": "Giver", "visibility_id": 1},
        {"entity_id": 2, "role": "HUSHFOE", "visibility_id": 1},
    ]
    markers = [{"name": "Jetty", "visibility_id": 1}, {"name": "HUSHCAVE", "visibility_id": 1, "group_id": 1}]
    return export(
        entity(
            "characters", 1, 2, "Hesper Crane", hesper, status_id=2, image_uuid="aa", assets=aliases,
            entityLocations=[{"location_id": 3}], entityTags=[{"tag_id": 1}, {"tag_id": 2}],
            relationships=[tie(3, 2, "sibling", mirror=4), tie(5, 5, "HUSHHATES", ADMINS), tie(6, 5, "HUSHHATES")],
        ),
        entity(
            "characters", 2, 1, "HUSHBROTHER", brother, tooltip="HUSHTIP",
            relationships=[tie(4, 1, "sibling", mirror=3)],
            assets=[{"id": 7, "type_id": 3, "name": "HUSHOTHER", "visibility_id": EVERYONE}],
        ),
        entity("locations", 3, 4, "Weir End", tooltip="<p>Black water.</p>"),
        entity("locations", 4, 3, "The Lock", parent_id=3, image_uuid="cc"),
        entity("organisations", 5, 1, "Wardens", {"members": members}),
        entity("families", 6, 1, "Cranes", {"pivotMembers": [{"character_id": 2, "family_id": 1, "is_private": 1}]}),
        entity("notes", 7, 1, "Lore"),
        entity("notes", 8, 2, "HUSHPLOT", parent_id=7, is_private=True),
        entity("notes", 9, 3, "Legend", parent_id=8, entry=legend, posts=posts, entityAttributes=attributes),
        entity("tags", 10, 1, "river"),
        entity("tags", 11, 2, "HUSHTAG", is_private=True),
        entity("quests", 12, 1, "Find Him", {"instigator_id": 1, "elements": elements}),
        entity("maps", 13, 1, "Chart", {"markers": markers, "groups": [{"id": 1, "visibility_id": ADMINS}]}),
        image("aa", "Hesper"), image("bb", "Sluice"), image("cc", "HUSHPICTURE", ADMINS), image("dd", "Spare"),
    )  # fmt: skip
