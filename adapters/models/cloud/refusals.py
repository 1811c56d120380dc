"""What a provider's refusal says about the key that was used."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from email.utils import parsedate_to_datetime
from zoneinfo import ZoneInfo

from adapters.json_objects import Json, json_object

# From the message's start, since an error may also quote the prompt.
_BAD_KEY = re.compile(r"api key (not valid|expired)|(invalid|incorrect) api key|your api key", re.IGNORECASE)
_BAD_KEY_REASONS = ("API_KEY_", "CONSUMER_SUSPENDED", "CONSUMER_INVALID", "SERVICE_DISABLED")  # Google's
_GOOGLE_ZONE = "America/Los_Angeles"  # whose midnight renews daily quotas


class Refused(Exception):
    """It stays inside the adapter: providers quote keys in their errors."""

    def __init__(self, status: int, said: str, headers: Mapping[str, str]) -> None:
        super().__init__(status)
        self.status, self.said, self._headers = status, said, headers
        body = json_object(said.encode(errors="replace")) or {}
        self._error: Json = body["error"] if isinstance(body.get("error"), dict) else body

    @property
    def rejects_key(self) -> bool:
        """Google says so with 400 or 403. Any other 403 may concern only the model, or the region."""
        if self.status not in (400, 403):
            return self.status == 401
        is_coded = any(str(one.get("reason")).startswith(_BAD_KEY_REASONS) for one in self._details)
        message = str(self._error.get("message"))
        return is_coded or bool(_BAD_KEY.match(message) and "model" not in message.lower())

    @property
    def denies_model(self) -> bool:
        """OpenAI answers 429 to an account without credit too, and no rest mends that."""
        return self.status in (402, 403) or self._error.get("code") == "insufficient_quota"

    @property
    def retry_after(self) -> float | None:
        """In seconds: from the header, as a number or a date, or from Google's details."""
        now = _date(self._headers.get("Date", "")) or datetime.now(UTC)  # our clock may differ
        # RetryInfo may name less than a minute even when the day's quota is spent.
        if any("PerDay" in str(one.get("violations")) for one in self._details):
            there = now.astimezone(ZoneInfo(_GOOGLE_ZONE))
            return (datetime.combine(there + timedelta(days=1), time(), there.tzinfo) - now).total_seconds()
        header = self._headers.get("Retry-After", "")
        for text in (header, *(str(one.get("retryDelay")).removesuffix("s") for one in self._details)):
            with suppress(ValueError):
                if math.isfinite(seconds := float(text)):
                    return seconds
        if until := _date(header):
            return (until - now).total_seconds()
        return None

    @property
    def _details(self) -> list[Json]:
        details = self._error.get("details")
        return [one for one in details if isinstance(one, dict)] if isinstance(details, list) else []


def _date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
