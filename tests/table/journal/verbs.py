from campaigns.models import Note
from campaigns.notes.reading import blocks_of, text_for
from tests.support.cast import do


def write(seat, title, text="", shared=False, **more):
    return Note.objects.get(pk=do(seat, "add_note", title=title, text=text, shared=shared, **more).data["note"])


def read(seat, note):
    """The Markdown that a seat would edit."""
    return text_for(seat, Note.objects.find(seat, note.id))


def html(seat, note):
    return "".join(block.html for block in blocks_of(seat, Note.objects.find(seat, note.id)))


def edit(seat, note, old, new):
    """Replace some words, as the editor would send that."""
    was = read(seat, note)
    assert old in was
    return do(seat, "edit_note", note=note.id, text=was.replace(old, new), was={"text": was})
