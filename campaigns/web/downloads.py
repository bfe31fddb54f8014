"""A file for the browser to save or show."""

import re
from typing import IO

from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

from rules.common.sizes import KB


class _LargeFileResponse(FileResponse):
    # Each piece passes between two threads, so Django's 4 KB would be slow.
    block_size = 512 * KB


def download(content: bytes, name: str, ending: str, content_type: str, *, save: bool = True) -> HttpResponse:
    disposition = content_disposition_header(save, _stem(name) + ending)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def download_file(file: IO[bytes], name: str, ending: str, content_type: str) -> FileResponse:
    """An open file of any size, from its start. The response closes it."""
    file.seek(0)
    return _LargeFileResponse(file, as_attachment=True, filename=_stem(name) + ending, content_type=content_type)


def _stem(name: str) -> str:
    return re.sub(r"""[\x00-\x20\x7f/\\:*?"<>|.]+""", "-", name).strip("-")[:60] or "umf"
