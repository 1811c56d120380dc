"""Telegram, through aiogram's Bot and long polling."""

from adapters.telegram.quick_import import import_aiogram

import_aiogram()

from adapters.telegram.platform import Telegram  # noqa: E402

__all__ = ["Telegram"]
