"""The formats that notes come in."""

from exchange.notebooks.notebook import Files, Reader


def reader_for(files: Files) -> Reader | None:
    # These are loaded on first use, since their parsers take 4 MB and most servers seldom import.
    from exchange.notebooks.foundry import FOUNDRY
    from exchange.notebooks.kanka.reader import KANKA, KANKA_MARKDOWN
    from exchange.notebooks.vault.reader import VAULT

    # The first that recognises the files reads them, so a vault, which is any Markdown at all, comes last.
    return next((one for one in (KANKA, KANKA_MARKDOWN, FOUNDRY, VAULT) if one.recognises(files)), None)
