"""The product, plus an app that has every kind of column and two releases' worth of migrations."""

import os

from umfsite.settings import *  # noqa: F403
from umfsite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.hosting.specimen"]
MIGRATION_MODULES = {"specimen": f"tests.hosting.specimen.{os.environ['SPECIMEN_RELEASE']}"}
