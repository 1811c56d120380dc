"""Turns aiogram's failures into the port's."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiogram import exceptions
from aiogram.utils.token import TokenValidationError
from aiohttp import ClientError, ClientResponseError

from core.delivery.platform import Rejected, ShutOut, Throttled, Unauthorized, Unreachable

_FINAL = (
    exceptions.TelegramBadRequest,
    exceptions.TelegramEntityTooLarge,
    exceptions.TelegramForbiddenError,
)
_SHUT_OUT = (
    "was blocked", "was kicked", "is deactivated", "is not a member", "chat was deleted",
    "USER_IS_BLOCKED",  # for an album, the server passes the code on without putting it into words
)  # fmt: skip


class Moved(Rejected):
    """The group became a supergroup, under another id."""

    def __init__(self, chat: int) -> None:
        super().__init__(f"Telegram: the group is now the supergroup {chat}")
        self.chat = str(chat)


class Missing(Rejected):
    """The server has no such method, or takes the token for part of a wrong path."""


class Conflict(Unreachable):
    """Something else receives this bot's updates."""


def without_token(text: str, token: str) -> str:
    return text.replace(token.rpartition(":")[2], "***")


@contextmanager
def platform_errors(token: str) -> Iterator[None]:
    """Every Bot API URL holds the token, so causes are cut off and their texts are cleaned."""

    def cleaned(text: str) -> str:
        return "Telegram: " + without_token(text, token)

    try:
        yield
    except TokenValidationError:
        raise Unauthorized("Telegram: the bot token is not of the form that BotFather gives") from None
    except exceptions.TelegramRetryAfter as error:
        raise Throttled(error.retry_after) from None
    except exceptions.TelegramUnauthorizedError as error:
        raise Unauthorized(cleaned(error.message)) from None
    except exceptions.TelegramMigrateToChat as error:
        raise Moved(error.migrate_to_chat_id) from None
    except exceptions.TelegramNotFound as error:
        raise Missing(cleaned(str(error.message))) from None
    except exceptions.TelegramConflictError as error:
        raise Conflict(cleaned(error.message)) from None
    except _FINAL as error:
        refusal = ShutOut if any(reason in error.message for reason in _SHUT_OUT) else Rejected
        raise refusal(cleaned(error.message)) from None
    except exceptions.TelegramAPIError as error:
        raise Unreachable(cleaned(str(error.message))) from None
    except exceptions.ClientDecodeError:
        raise Unreachable("Telegram: the answer was not the Bot API's") from None
    except ClientResponseError as error:
        kind = Rejected if 400 <= error.status < 500 and error.status != 429 else Unreachable
        raise kind(f"Telegram: HTTP {error.status}") from None
    except (ClientError, TimeoutError) as error:
        raise Unreachable(f"Telegram: {type(error).__name__}") from None
