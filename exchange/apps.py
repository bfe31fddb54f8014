from datetime import timedelta

from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from campaigns.changes.announcing import on_entry
        from campaigns.jobs import schedule
        from exchange.delivery.models import SETTLING
        from exchange.delivery.settling import settle_all
        from exchange.discord import dates, delivery, queueing
        from exchange.intake import uploads, workers

        schedule.register("start imports", workers.start, timedelta(seconds=10))
        schedule.register(uploads.SWEEPING, uploads.sweep, timedelta(hours=1))
        schedule.register(SETTLING, settle_all, timedelta(minutes=10))
        on_entry(queueing.hear)
        schedule.register(delivery.JOB, delivery.deliver, delivery.EVERY)
        schedule.register(dates.JOB, dates.remind, dates.EVERY)
        schedule.register("forget Discord posts", delivery.forget, timedelta(days=1))
