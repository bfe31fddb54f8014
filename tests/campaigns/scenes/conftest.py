from types import SimpleNamespace

import pytest

from tests.support.cast import do


@pytest.fixture
def pier(gm):
    """A prepared scene with a hidden place, one known face, one hidden face, known and hidden foes, and a clue."""
    ids = SimpleNamespace()
    ids.place = do(gm, "add_person", name="Pier Nine", kind="place").subject_id
    ids.known = do(gm, "add_person", name="Silas Crane", revealed=True).subject_id
    ids.hidden = do(gm, "add_person", name="MARKER Quill").subject_id
    prep = {"name": "MARKER ambush", "notes": "MARKER notes", "caption": "Ten to three", "place": ids.place}
    ids.scene = do(gm, "add_scene", cast=[ids.known, ids.hidden], **prep).data["scene"]
    do(gm, "add_foes", scene=ids.scene, threat="umf/threats/deckhand", count=4)
    do(gm, "add_foes", scene=ids.scene, threat="umf/threats/undertow", hidden=True)
    do(gm, "write_scene_clue", scene=ids.scene, text="MARKER boots")
    return ids
