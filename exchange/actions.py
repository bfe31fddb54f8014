from exchange.discord import actions as discord

__all__ = ["discord"]
