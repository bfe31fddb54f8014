"""Run as a script, the `umf` command with dice that a test can load. Unloaded, they are as random as ever."""

import os
import random
import runpy
import sys
from pathlib import Path


class Dice:
    """The faces that the server's next dice will show. They wait in a file, as the server is another process."""

    def __init__(self, data_folder):
        self.file = Path(data_folder).with_name("dice")

    @property
    def waiting(self):
        return [int(face) for face in self.file.read_text().split()] if self.file.exists() else []

    def load(self, *faces):
        self.file.write_text(" ".join(map(str, faces)))

    def roll(self, low, high):
        if (low, high) != (1, 6) or not (faces := self.waiting):
            return random.SystemRandom().randrange(low, high + 1)
        self.load(*faces[1:])
        return faces[0]


if __name__ == "__main__":
    root = Path(__file__).resolve().parents[2]
    sys.path[0] = str(root)
    random.SystemRandom.randint = staticmethod(Dice(os.environ["UMF_DATA_DIR"]).roll)
    runpy.run_path(str(root / "manage.py"), run_name="__main__")
