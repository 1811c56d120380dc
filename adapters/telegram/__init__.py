"""Telegram, through aiogram's Bot and long polling."""

from adapters.telegram.platform import Telegram
from adapters.telegram.webhook import Webhook

__all__ = ["Telegram", "Webhook"]
