"""The product's settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["UMF_DATA_DIR"] = tempfile.mkdtemp(prefix="umf-test-")
os.environ["UMF_SECRET_KEY"] = "only-for-tests"
os.environ["UMF_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["UMF_DATA_DIR"], ignore_errors=True)

from umfsite.settings import *  # noqa: E402, F403
