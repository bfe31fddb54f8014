"""The parts of Kanka's JSON that we read. Older exports keep some of them elsewhere, and any may be null."""

from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, model_validator

from exchange.importers.decoding import tidy
from exchange.notebooks.writing import storable

Text = Annotated[str, AfterValidator(tidy), AfterValidator(storable)]
# Everyone, and the campaign's members. The others are admins and authors.
_OPEN = (1, 5)
ALIAS, LINK = 3, 2
CHECKBOX, HEADING = 3, 4
APPEARANCE = 1


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        # PHP writes an empty object as an empty list.
        return {k: v for k, v in data.items() if v not in (None, "", [])} if isinstance(data, dict) else data


class Guarded(Record):
    """Something with a visibility of its own. One that doesn't say counts as private."""

    visibility_id: int = 0
    is_private: bool = False

    @property
    def private(self) -> bool:
        return self.is_private or self.visibility_id not in _OPEN


class Part(Guarded):
    """A post, an element of a quest or a timeline, or a map's layer, group or marker."""

    id: int = 0
    name: Text = ""
    entry: Text = Field("", validation_alias=AliasChoices("entry", "description"))
    role: Text = ""
    date: Text = ""
    position: int = 0
    entity_id: int = 0
    location_id: int = 0
    era_id: int = 0
    group_id: int = 0
    parent_id: int = 0
    image_uuid: str = ""
    image_path: str = ""


class Era(Part):
    visibility_id: int = 1
    start_year: Text = ""
    end_year: Text = ""


class Relation(Guarded):
    id: int = 0
    target_id: int = 0
    relation: Text = ""
    attitude: Text = ""
    mirror_id: int = 0


class Attribute(Record):
    id: int = 0
    name: Text = ""
    value: Text | bool = ""
    type_id: int = 1
    is_private: bool = False
    is_hidden: bool = False
    default_order: int = 0


class Trait(Record):
    name: Text = ""
    entry: Text = ""
    section_id: int = APPEARANCE
    is_private: bool = False
    default_order: int = 0


class AssetDetails(Record):
    url: Text = ""
    path: str = ""


class Asset(Guarded):
    id: int = 0
    type_id: int = 1
    name: Text = ""
    image_uuid: str = ""
    metadata: AssetDetails = Field(default_factory=AssetDetails)


class Possession(Guarded):
    """An item in an inventory, or an ability."""

    item_id: int = 0
    ability_id: int = 0
    name: Text = ""
    amount: Text = ""
    description: Text = Field("", validation_alias=AliasChoices("description", "note"))


class Day(Guarded):
    """A reminder, or a day's weather."""

    year: Text = ""
    month: Text = ""
    day: Text = ""
    name: Text = ""
    comment: Text = ""
    weather: Text = ""
    temperature: Text = ""
    precipitation: Text = ""
    wind: Text = ""
    effect: Text = ""


class Pivot(Record):
    """A row that joins two things. But for `creator_id`, its ids are those within a module."""

    character_id: int = 0
    organisation_id: int = 0
    family_id: int = 0
    race_id: int = 0
    tag_id: int = 0
    location_id: int = 0
    creator_id: int = 0
    role: Text = ""
    status_id: int = 0
    is_private: bool = False


class Entity(Record):
    id: int
    # Its id within its module.
    entity_id: int = 0
    parent_id: int = 0
    type_id: int = 0
    name: Text = ""
    type: Text = ""
    entry: Text = ""
    tooltip: Text = ""
    is_private: bool = False
    is_attributes_private: bool = False
    status_id: int = 0
    image_uuid: str = ""
    image_path: str = ""
    header_uuid: str = ""
    header_image: str = ""
    created_at: str = ""
    updated_at: str = ""
    posts: list[Part] = []
    relationships: list[Relation] = []
    attributes: list[Attribute] = Field([], alias="entityAttributes")
    tags: list[Pivot] = Field([], alias="entityTags")
    locations: list[Pivot] = Field([], alias="entityLocations")
    assets: list[Asset] = []
    inventories: list[Possession] = []
    abilities: list[Possession] = []
    reminders: list[Day] = Field([], validation_alias=AliasChoices("reminders", "events"))


class Entry(Record):
    """One file: an entity, with what its module adds beside it."""

    # An older export names a parent as `note_id`, `quest_id` and so on.
    model_config = ConfigDict(extra="allow")

    entity: Entity
    id: int = 0
    name: Text = ""
    entry: Text = ""
    type: Text = ""
    is_private: bool = False
    title: Text = ""
    age: Text = ""
    sex: Text = ""
    pronouns: Text = ""
    date: Text = ""
    price: Text = ""
    size: Text = ""
    weight: Text = ""
    charges: Text = ""
    is_personality_visible: bool = False
    is_hidden: bool = False
    status_id: int | None = None
    is_dead: bool = False
    is_completed: bool = False
    is_defunct: bool = False
    is_destroyed: bool = False
    is_extinct: bool = False
    location_id: int = 0
    character_id: int = 0
    family_id: int = 0
    race_id: int = 0
    instigator_id: int = 0
    author_id: int = 0
    traits: list[Trait] = Field([], alias="characterTraits")
    organisations: list[Pivot] = Field([], alias="organisationMemberships")
    families: list[Pivot] = Field([], alias="characterFamilies")
    races: list[Pivot] = Field([], alias="characterRaces")
    members: list[Pivot] = Field([], validation_alias=AliasChoices("members", "pivotMembers"))
    locations: list[Pivot] = Field([], alias="pivotLocations")
    creators: list[Pivot] = Field([], alias="itemCreators")
    weather: list[Day] = Field([], alias="calendarWeather")
    elements: list[Part] = []
    eras: list[Era] = []
    layers: list[Part] = []
    groups: list[Part] = []
    markers: list[Part] = []


class Campaign(Record):
    id: int = 0
    name: Text = ""
    entry: Text = ""
    excerpt: Text = ""


class Image(Guarded):
    """A file of the gallery. Older ones have no visibility."""

    visibility_id: int = 1
    id: str
    name: Text = ""
    ext: str = ""
