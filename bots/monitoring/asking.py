"""`chancery health`: asks the running bot, so that a container needs no curl and no second setting."""

from http.client import HTTPConnection, HTTPException

from bots.settings import Settings
from bots.settings.addresses import http_url
from core.texts import Phrase, Refusal

SECONDS = 10
_OWN = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask_health(settings: Settings) -> tuple[bool, str]:
    """Whether it can do its work, and what it said."""
    if not settings.messengers or not settings.health_address:
        return True, Phrase("health-off").plain(settings.language or "en")
    host, port = settings.health_address
    connection = HTTPConnection(_OWN.get(host, host), port, timeout=SECONDS)
    try:
        connection.request("GET", "/health")
        response = connection.getresponse()
        return response.status == 200, response.read(2**16).decode(errors="replace")
    except (OSError, HTTPException) as error:
        raise Refusal("health-silent", url=http_url(host, port)) from error
    finally:
        connection.close()
