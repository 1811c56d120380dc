"""Telegram, through aiogram's Bot, by long polling or a webhook."""
