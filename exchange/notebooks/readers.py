"""The formats that notes come in."""

from exchange.notebooks.foundry import FOUNDRY
from exchange.notebooks.kanka.reader import KANKA, KANKA_MARKDOWN
from exchange.notebooks.notebook import Reader
from exchange.notebooks.vault.reader import VAULT

# The first that recognises the files reads them, so a vault, which is any Markdown at all, comes last.
READERS: tuple[Reader, ...] = (
    KANKA,
    KANKA_MARKDOWN,
    FOUNDRY,
    VAULT,
)
