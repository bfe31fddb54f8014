"""The `umf` command: Django's own, with a data folder made first and hyphens allowed in names."""

import gc
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.core.management.base import CommandError
from django.db import DatabaseError, OperationalError

from umfsite import folders
from umfsite.database import describe_fault

USAGE = """\
umf serve [--port 8000] [--host 127.0.0.1] [--lan] [--no-browser] [--workers N]   run the server
umf backup FILE                 save everything on this server to one file
umf restore FILE [--replace]    load such a file
umf gm-link [CAMPAIGN]          list campaigns, or print a new link for a GM
umf campaigns                   list every campaign, with its size
umf erase CAMPAIGN --yes        remove one for good, and free its space
umf check-pack PATH             validate a rule pack

`umf COMMAND --help` says more, and `umf help` lists Django's own commands too."""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umfsite.settings")
    # Loading the rules and migrating make many objects and free few.
    gc.set_threshold(50_000)
    name, *arguments = sys.argv[1:]
    if name == "serve" and "--lan" in arguments:
        # The settings depend on it, and are read before the command's options are.
        os.environ["UMF_LAN"] = "on"
    if name != "serve" and isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe takes the letters of one code page, and a campaign's name may have any.
        sys.stdout.reconfigure(errors="replace")
    try:
        if name not in ("help", "version", "--version", "check-pack"):
            folders.prepare_data_folder()
        django.setup()
        if name.replace("-", "_") in get_commands():
            name = name.replace("-", "_")
        execute_from_command_line([sys.argv[0], name, *arguments])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"umf: {error}")
    except DatabaseError as error:
        # A bare DatabaseError is SQLite's word for a damaged file. Its other subclasses are our faults.
        if type(error) not in (DatabaseError, OperationalError):
            raise
        sys.exit(f"umf: {describe_fault(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
