"""Telegram, through aiogram's Bot, by long polling or a webhook."""

from adapters.telegram.platform import Telegram
from adapters.telegram.webhook import Webhook

__all__ = ["Telegram", "Webhook"]
