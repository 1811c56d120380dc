"""Turns aiogram's failures into the port's three."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiogram import exceptions
from aiogram.utils.token import TokenValidationError
from aiohttp import ClientError, ClientResponseError

from core.delivery.platform import Rejected, Throttled, Unauthorized, Unreachable

_FINAL = (
    exceptions.TelegramBadRequest,
    exceptions.TelegramEntityTooLarge,
    exceptions.TelegramForbiddenError,
    exceptions.TelegramMigrateToChat,
    exceptions.TelegramNotFound,
)


@contextmanager
def platform_errors(token: str) -> Iterator[None]:
    """Every Bot API URL holds the token, so causes are cut off and their texts are cleaned."""

    def cleaned(text: str) -> str:
        return "Telegram: " + text.replace(token.rpartition(":")[2], "***")

    try:
        yield
    except TokenValidationError:
        raise Unauthorized("Telegram: the bot token is not of the form that BotFather gives") from None
    except exceptions.TelegramRetryAfter as error:
        raise Throttled(error.retry_after) from None
    except exceptions.TelegramUnauthorizedError as error:
        raise Unauthorized(cleaned(error.message)) from None
    except _FINAL as error:
        raise Rejected(cleaned(error.message)) from None
    except exceptions.TelegramAPIError as error:
        raise Unreachable(cleaned(str(error.message))) from None
    except exceptions.ClientDecodeError:
        raise Unreachable("Telegram: the answer was not the Bot API's") from None
    except ClientResponseError as error:
        kind = Rejected if 400 <= error.status < 500 and error.status != 429 else Unreachable
        raise kind(f"Telegram: HTTP {error.status}") from None
    except (ClientError, TimeoutError) as error:
        raise Unreachable(f"Telegram: {type(error).__name__}") from None
