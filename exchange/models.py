from exchange.discord.models import Post, Webhook

__all__ = ["Post", "Webhook"]
