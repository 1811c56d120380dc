"""Checks the bot's token and settings. It never polls, which would disturb a running Chancery."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from aiogram import Bot
from aiogram.client.telegram import PRODUCTION
from aiogram.types import User, WebhookInfo

from adapters.telegram.errors import Missing, platform_errors, without_token
from core.delivery.platform import PlatformError, Unauthorized
from core.findings import Finding, Verdict
from core.texts import Phrase

PATIENCE = 15  # seconds
WEBHOOK_PORTS = ("443", "80", "88", "8443")


async def examine(bot: Bot, webhook_url: str | None) -> list[Finding]:
    findings: list[Finding] = []
    try:
        with platform_errors(bot.token):
            findings += _of_bot(await bot.get_me(request_timeout=PATIENCE))
            state = await bot.get_webhook_info(request_timeout=PATIENCE)
    except PlatformError as error:
        return [*findings, failure(error)]
    if webhook_url is None:
        findings.append(_of_polling(state))
    elif bot.session.api == PRODUCTION and not _is_acceptable(webhook_url):
        findings.append(_finding(Verdict.FAILURE, "telegram-webhook-unfit"))
    else:
        findings.append(_of_webhook(state, webhook_url, bot.token))
    if count := state.pending_update_count:
        findings.append(_finding(Verdict.WARNING, "telegram-backlog", count=count))
    return findings


def failure(error: PlatformError) -> Finding:
    if isinstance(error, Unauthorized | Missing):
        return _finding(Verdict.FAILURE, "telegram-token-refused")
    return _finding(Verdict.FAILURE, "telegram-unreachable", cause=str(error).removeprefix("Telegram: "))


def _of_bot(me: User) -> Iterator[Finding]:
    yield _finding(Verdict.FINE, "telegram-token-accepted", name=f"@{me.username}")
    if not me.can_join_groups:
        yield _finding(Verdict.WARNING, "telegram-no-groups")
    elif not me.can_read_all_group_messages:
        yield _finding(Verdict.WARNING, "telegram-privacy-on")
    else:
        yield _finding(Verdict.FINE, "telegram-privacy-off")


def _of_polling(state: WebhookInfo) -> Finding:
    if state.url:
        return _finding(Verdict.WARNING, "telegram-webhook-unwanted", host=_host(state.url))
    return _finding(Verdict.FINE, "telegram-polling")


def _of_webhook(state: WebhookInfo, url: str, token: str) -> Finding:
    if not state.url:
        return _finding(Verdict.WARNING, "telegram-webhook-unset")
    if state.url != url:
        return _finding(Verdict.WARNING, "telegram-webhook-other", host=_host(state.url))
    if not state.last_error_message:
        return _finding(Verdict.FINE, "telegram-webhook-set", host=_host(url))
    # Telegram remembers the last error after deliveries have resumed.
    verdict = Verdict.FAILURE if state.pending_update_count else Verdict.FINE
    name = "telegram-webhook-failing" if state.pending_update_count else "telegram-webhook-recovered"
    return _finding(verdict, name, host=_host(url), cause=without_token(state.last_error_message, token))


def _finding(verdict: Verdict, name: str, /, **arguments: str | int) -> Finding:
    fix = None if verdict is Verdict.FINE else Phrase(f"{name}-fix")
    return Finding(verdict, Phrase(name, **arguments), fix)


def _is_acceptable(url: str) -> bool:
    port = _host(url).rpartition("]")[2].partition(":")[2]
    return url.startswith("https://") and port in ("", *WEBHOOK_PORTS)


def _host(url: str) -> str:
    """Many programs put the token in their webhook's path."""
    return urlsplit(url).netloc.rpartition("@")[2]
