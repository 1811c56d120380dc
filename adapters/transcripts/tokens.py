"""OAuth access tokens, from a person's refresh token or from an application's own secret."""

import asyncio
import hashlib
import logging
import tempfile
import time
from pathlib import Path

from pydantic import BaseModel, Field

from adapters.exchange import client_for
from adapters.transcripts.accounts import Account
from adapters.transcripts.asking import ask, shaped
from core.texts import Refusal

log = logging.getLogger(__name__)

_MARGIN = 60  # seconds before its end at which a token is no longer used
# Microsoft's numbers come first: they say more than the OAuth code beside them.
_CAUSES: dict[int | str, str] = {
    65001: "transcript-consent",
    90002: "transcript-tenant",
    900023: "transcript-tenant",
    700016: "transcript-client",
    700025: "transcript-public-client",
    7000222: "transcript-secret-expired",
    "invalid_grant": "transcript-sign-in",
    "interaction_required": "transcript-sign-in",
    "invalid_client": "transcript-client",
    "unauthorized_client": "transcript-client",
    "deleted_client": "transcript-client",
}


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float = 3600
    refresh_token: str | None = Field(None, pattern=r"^[!-~]*$")


class _Denial(BaseModel):
    error: str
    error_codes: list[int] = []


class Tokens:
    def __init__(self, account: Account, scope: str = "") -> None:
        self._account, self._scope = account, scope
        self._renewing = asyncio.Lock()
        self._token, self._until = "", 0.0
        self._origin = hashlib.sha256(account.refresh_token.encode()).hexdigest()

    async def valid(self, refused: str = "") -> str:
        """A new one if this has expired or is the one that was `refused`."""
        async with self._renewing:
            if time.time() >= self._until or self._token == refused:
                grant = await self._renew()
                self._token, self._until = grant.access_token, time.time() + grant.expires_in - _MARGIN
            return self._token

    async def _renew(self) -> _Grant:
        account = self._account
        refresh_token = account.refresh_token and await asyncio.to_thread(self._latest)
        form = {
            "grant_type": "refresh_token" if refresh_token else "client_credentials",
            "refresh_token": refresh_token,
            "client_id": account.client_id,
            "client_secret": account.client_secret,
            "scope": self._scope,
        }
        async with await client_for(account.token_url) as client:
            data = {name: value for name, value in form.items() if value}
            answer = await ask(account.service, client, "POST", account.token_url, data=data)
        if answer.status != 200:
            denial = shaped(account.service, _Denial, answer)
            signs: list[int | str] = [*denial.error_codes, denial.error]
            causes = (_CAUSES[sign] for sign in signs if sign in _CAUSES)
            code = f"AADSTS{denial.error_codes[0]}" if denial.error_codes else f"HTTP {answer.status}"
            raise Refusal(
                next(causes, "transcript-denied"), service=account.service, prefix=account.prefix, code=code
            )
        grant = shaped(account.service, _Grant, answer)
        if refresh_token and grant.refresh_token and grant.refresh_token != refresh_token:
            await asyncio.to_thread(self._keep, grant.refresh_token)
        return grant

    def _latest(self) -> str:
        """The kept token counts only while the owner has not configured another."""
        try:
            origin, token = self._account.token_file.read_text(encoding="ascii").split()
        except (OSError, ValueError):
            return self._account.refresh_token
        return token if origin == self._origin else self._account.refresh_token

    def _keep(self, token: str) -> None:
        """Workers need no lock: Microsoft does not revoke a token when it issues the next."""
        path = self._account.token_file
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, path.name)
                draft.touch(0o600)
                draft.write_text(f"{self._origin} {token}\n", encoding="ascii")
                draft.replace(path)
        except OSError as error:
            log.warning("The new refresh token could not be kept in %s: %s", path, error.strerror)
