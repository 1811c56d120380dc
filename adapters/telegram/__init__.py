"""Telegram, through aiogram's Bot, by long polling or a webhook."""

import adapters.telegram.deferring  # noqa: F401 (before anything imports aiogram)
from adapters.telegram.platform import Telegram
from adapters.telegram.webhook import Webhook

__all__ = ["Telegram", "Webhook"]
