from datetime import timedelta

from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from campaigns.changes.announcing import on_entry
        from campaigns.jobs import schedule
        from exchange.discord import dates, delivery, queueing

        on_entry(queueing.hear)
        schedule.register(delivery.JOB, delivery.deliver, delivery.EVERY)
        schedule.register(dates.JOB, dates.remind, dates.EVERY)
        schedule.register("forget Discord posts", delivery.forget, timedelta(days=1))
