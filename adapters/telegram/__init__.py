"""Telegram, through aiogram's Bot and long polling."""

from adapters.telegram.platform import Telegram

__all__ = ["Telegram"]
