"""The addresses that take or give large files.

Threads and rate limits are allotted before Django has resolved an address, so these are patterns of their own.
Tests hold them to the real routes.
"""

import re

# Pictures are worked on one at a time, so among other writes they would sit on threads while they waited.
TAKES_PICTURES = re.compile(
    r"/pictures/.+|.+/portrait/new|.+/(handouts|maps)/(.+/)?upload|.+/editor/pictures"
    r"|/api/.+/(handouts|pages|maps|cover|picture|portrait|attachments)"
)
# A program sends an import whole, and a page sends it in pieces.
TAKES_IMPORTS = re.compile(r"/api/v1/campaigns/([^/]+/)?import")
TAKES_PIECES = re.compile(r"/imports/\w+/pieces/\d+")
# A large campaign takes minutes to zip, and any seat may ask for it.
GIVES_ZIPS = re.compile(r"/api/v1/campaigns/[^/]+/archive|/c/[^/]+/files/(archive|vault)")
