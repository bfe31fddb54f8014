"""A file for the browser to save or show."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes, name: str, ending: str, content_type: str, *, save: bool = True) -> HttpResponse:
    stem = re.sub(r"""[\x00-\x20\x7f/\\:*?"<>|.]+""", "-", name).strip("-")[:60] or "umf"
    disposition = content_disposition_header(save, stem + ending)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
