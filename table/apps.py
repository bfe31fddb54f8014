from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "table"

    def ready(self) -> None:
        # Models can't be imported until the apps are loaded.
        from campaigns.changes.announcing import on_entry
        from table.board.arrivals import place_arrivals

        on_entry(place_arrivals)
