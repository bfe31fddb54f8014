from datetime import timedelta

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "umfsite"

    def ready(self) -> None:
        from campaigns import upkeep
        from umfsite.backups import automatic

        upkeep.register("daily backup", automatic.keep_daily, timedelta(hours=1))
