from exchange.discord import actions as discord
from exchange.homebrew import actions as homebrew

__all__ = ["discord", "homebrew"]
