"""Static files under hashed names, compressed once."""

import hashlib
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import brotli
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from umfsite.assets import styles
from umfsite.folders import cache_folder, replacing

# Django matches this against paths as the system spells them.
_MODULES = r"js[/\]*.js"
# Each is a pattern that finds an address, and what to write in its place.
_CSS_LINK = (r"""(?P<matched>(?P<before>url\(["']?|@import\s*["'])(?P<url>[^"')]+))""", "%(before)s%(url)s")
_IMPORT = (r"""(?P<matched>(?P<before>\b(?:from|import)[\s(]*["'])(?P<url>\.\.?/[^"']+))""", "%(before)s%(url)s")


def _remembered(kind: str, data: bytes, compress: Callable[[bytes], bytes]) -> bytes:
    path = cache_folder() / kind / hashlib.sha256(data).hexdigest()
    if not path.is_file():
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(compress(data))
    return path.read_bytes()


class _RememberingCompressor(Compressor):  # type: ignore[misc]
    def compress_brotli(self, data: bytes) -> bytes:
        # The best setting takes seconds on the API reference's script, which few will ever load.
        return _remembered("brotli", data, lambda raw: brotli.compress(raw, quality=11 if len(raw) < 500_000 else 5))

    def compress_gzip(self, data: bytes) -> bytes:
        return _remembered("gzip", data, Compressor.compress_gzip)


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Names files by their content, following `url()` and `@import` in our CSS and `import` in our ES modules."""

    # Django's own patterns would also rewrite the libraries' scripts, and ask for source maps that aren't collected.
    patterns = (("*.css", [_CSS_LINK]), (_MODULES, [_IMPORT]))

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        digest = hashlib.sha256()
        for name in sorted(filter(_is_module, paths)):
            with self.open(name) as module:
                digest.update(name.encode() + module.read())
        self._modules_hash = digest.hexdigest()[:12]
        if styles.ALL in paths:
            styles.join(Path(self.location))
            # Django would otherwise hash the source, and not the joined copy.
            paths = {**paths, styles.ALL: (self, styles.ALL)}
        return super().post_process(paths, **options)

    def file_hash(self, name: str | None, content: Any = None) -> Any:
        # Modules may import each other in a circle, where no hash of one alone could settle.
        return self._modules_hash if name and _is_module(name) else super().file_hash(name, content)

    def create_compressor(self, **options: Any) -> Any:
        return _RememberingCompressor(**options)


def _is_module(name: str) -> bool:
    return fnmatchcase(name, _MODULES)
