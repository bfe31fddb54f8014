from datetime import timedelta

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "umfsite"

    def ready(self) -> None:
        from campaigns.jobs import purges, schedule
        from campaigns.pictures.storage import purge_pictures
        from campaigns.space import clearing, measuring
        from umfsite import shrinking
        from umfsite.backups import automatic

        # In this order, so that a laptop opened after a long break backs up before it forgets anything.
        schedule.register("daily backup", automatic.keep_daily, timedelta(hours=1))
        schedule.register("purge campaigns", purges.purge_campaigns, timedelta(hours=1))
        schedule.register("purge unfinished", purges.purge_unfinished, timedelta(minutes=1))
        schedule.register("purge receipts", purges.purge_receipts, timedelta(hours=1))
        schedule.register("purge undo data", purges.purge_undo_data, timedelta(days=1))
        schedule.register("purge pictures", purge_pictures, timedelta(days=1))
        schedule.register("follow sizes", measuring.follow_sizes, timedelta(seconds=30))
        schedule.register(clearing.GIVE_BACK, shrinking.give_back_if_much, timedelta(hours=1))
