"""The product's settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile
import zlib

from jinja2 import FileSystemBytecodeCache

for name in [name for name in os.environ if name.startswith("UMF_") and not name.startswith("UMF_TEST_")]:
    del os.environ[name]
os.environ["UMF_DATA_DIR"] = tempfile.mkdtemp(prefix="umf-test-")
os.environ["UMF_SECRET_KEY"] = "only-for-tests"
os.environ["UMF_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["UMF_DATA_DIR"], ignore_errors=True)

from umfsite.settings import *  # noqa: E402, F403
from umfsite.settings import ASSETS, DATA_DIR, DATABASES, MIDDLEWARE, TEMPLATES  # noqa: E402

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, as in use: threads lock one another out of an in-memory database.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    _database["TEST"] = {"NAME": f"test_umf_{os.getpid()}"}
# A test's threads must not leave connections open on a database that is about to be dropped.
_database["CONN_MAX_AGE"] = 0

MIDDLEWARE = ["tests.support.stack.make_room", *MIDDLEWARE]

# Static files come straight from their sources. Tests that start the real server get the hashed ones.
STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

# Compiling the templates would cost each run four seconds. Jinja notices a changed template, but not changed options.
_options = zlib.crc32(b"".join(file.read_bytes() for file in sorted((ASSETS / "umfsite").glob("*.py"))))
_compiled = ASSETS / "tests" / "__pycache__" / f"templates-{_options:08x}"
_compiled.mkdir(parents=True, exist_ok=True)
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(str(_compiled))
