"""The base of the commands that a host runs."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError


class OperatorCommand(BaseCommand):
    """A command whose foreseeable failures are one line, not a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except CommandError as error:
            raise SystemExit(f"umf: {error}") from error
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise SystemExit(f"umf: {error.strerror or error}{place}") from error
