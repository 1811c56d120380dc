"""From `/web` to a session: a signed link that works once, exchanged for a token."""

import base64
import hashlib
import hmac
import secrets
from dataclasses import replace
from datetime import timedelta

from core.preferences import EVERYONE, Preference
from core.services import Services
from core.store import Records
from core.web.records import Session

LINK_LIFE = timedelta(minutes=10)
SESSION_LIFE = timedelta(hours=12)
GROUP_SESSION_LIFE = timedelta(hours=2)  # only writing in a group proves that one is still in it
REQUEST_LIFE = timedelta(days=7)


async def new_link(records: Records, session: Session) -> str:
    """Only its digest is stored, so a copy of the database opens no page, even with the key in it."""
    if not (key := await records.preferences.get(Preference.WEB_KEY, EVERYONE)):
        key = secrets.token_hex(32)
        await records.preferences.set(Preference.WEB_KEY, EVERYONE, key)
    link = _signed(key, f"{secrets.token_hex(12)}.{int(session.expires.timestamp())}")
    await records.web.offer(digest(link), session)
    return link


async def sign_in(services: Services, link: str) -> str | None:
    """The session's token. A link that we did not sign costs no transaction."""
    async with services.store.reading() as records:
        key = await records.preferences.get(Preference.WEB_KEY, EVERYONE)
    if not (key and link.isascii() and hmac.compare_digest(link, _signed(key, link.rpartition(".")[0]))):
        return None
    token, now = secrets.token_urlsafe(32), services.now()
    async with services.store.writing() as records:
        if not (session := await records.web.redeem(digest(link), now)):
            return None
        life = SESSION_LIFE if session.private else GROUP_SESSION_LIFE
        await records.web.sign_in(digest(token), replace(session, expires=now + life))
    return token


async def forget_old(services: Services) -> None:
    now = services.now()
    async with services.store.writing() as records:
        await records.web.forget_old(now, now - REQUEST_LIFE)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _signed(key: str, words: str) -> str:
    """In letters and digits, since a messenger leaves a closing dash out of a link."""
    signature = hmac.digest(key.encode(), words.encode(), "sha256")[:20]
    return f"{words}.{base64.b32encode(signature).decode().lower()}"
