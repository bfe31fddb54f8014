"""Each feature keeps its own models. Django finds them here."""

from exchange.delivery.models import Delivery, Origin, Rewrite
from exchange.discord.models import Post, Webhook
from exchange.intake.models import ConvertedFile, ImportJob, PreviewLine, UploadPiece

__all__ = [
    "ConvertedFile",
    "Delivery",
    "ImportJob",
    "Origin",
    "Post",
    "PreviewLine",
    "Rewrite",
    "UploadPiece",
    "Webhook",
]
