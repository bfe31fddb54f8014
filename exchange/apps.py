from datetime import timedelta

from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from campaigns import upkeep
        from campaigns.writing import on_entry
        from exchange.discord import delivery, queueing

        on_entry(queueing.hear)
        upkeep.register(delivery.JOB, delivery.deliver, delivery.EVERY)
        upkeep.register("forget Discord posts", delivery.forget, timedelta(days=1))
