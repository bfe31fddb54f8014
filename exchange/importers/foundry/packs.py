"""Knowing a compendium pack, which since Foundry 11 is a LevelDB database and no export."""

import re

from rules.common.refusal import Refusal, invalid

ADVICE = "In Foundry, import the entry from the pack, right-click it, choose Export Data, and bring that JSON file."
_TABLE_ENDS = bytes.fromhex("57fb808b247547db")
# A log's first record, the pointer to the manifest, and the manifest.
_STARTS = re.compile(rb"(?s).{6}[\x01\x02].{8}.\x00\x00\x00[\x00\x01].![a-z.]+!|MANIFEST-\d+\s*$|.{9}leveldb\.Bytewise")
_FILE = re.compile(r"(?:.*/)?(?:\d{6}\.(?:ldb|log)|MANIFEST-\d{6})")


def is_pack(raw: bytes) -> bool:
    return raw.endswith(_TABLE_ENDS) or bool(_STARTS.match(raw[:200]))


def is_pack_file(path: str) -> bool:
    return bool(_FILE.fullmatch(path))


def use_export_data() -> Refusal:
    return invalid(f"That is a Foundry compendium pack, which only Foundry can open. {ADVICE}")
