"""A reader's items with their marks spelt out, as {key|words} for a link and !{path|words} for a picture."""

from exchange.notebooks.notebook import MARK, is_picture, ref
from rules.common.passages import split


class Read:
    def __init__(self, reader, files):
        files = {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}
        assert reader.recognises(files)
        self.notebook = reader.read(files)
        self.items = {item.key: item for item in self.notebook.items}
        self._keys = {ref(key): key for key in (*files, *self.items)}

    def __getitem__(self, key):
        return self.items[key]

    def text(self, key):
        def spelt(mark):
            return (
                f"{'!' if is_picture(mark) else ''}{{{self._keys[mark['ref']]}{mark['words'] and '|'}{mark['words']}}}"
            )

        return MARK.sub(spelt, self[key].text)

    def shared(self, key):
        """What players would read if the item were shared."""
        return split(self.text(key))[0]

    def hidden(self, key):
        return "\n".join(cut.text for cut in split(self.text(key))[1])
