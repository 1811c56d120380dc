"""Checks that a delivery was signed with the hook's secret, in GitHub's way or Standard Webhooks'."""

import base64
import hashlib
import hmac
import re
from contextlib import suppress
from datetime import datetime

from adapters.plugins.api import Request

TOLERANCE_SECONDS = 300

_STANDARD_CONTENT = re.compile(rb"[\w.:-]{1,256}\.[0-9]{10}\.")


class Unsigned(Exception):
    """Its text is for the sender."""


def verified_id(request: Request, secret: str, now: datetime) -> str:
    """Made only of what was signed, so that a replay cannot pass for news."""
    if "webhook-signature" in request.headers:
        return _standard(request, secret, now)
    if "X-Hub-Signature-256" in request.headers:
        return _github(request, secret)
    raise Unsigned("Sign it with X-Hub-Signature-256 or webhook-signature.")


def _github(request: Request, secret: str) -> str:
    expected = "sha256=" + hmac.new(_bytes(secret), request.body, "sha256").hexdigest()
    if not hmac.compare_digest(expected.encode(), _bytes(request.headers["X-Hub-Signature-256"].lower())):
        raise Unsigned("The signature is wrong.")
    if _STANDARD_CONTENT.match(request.body):  # or one of those could be replayed under this header
        raise Unsigned("This was signed for webhook-signature.")
    return hashlib.sha256(request.body).hexdigest()  # X-GitHub-Delivery is not signed


def _standard(request: Request, secret: str, now: datetime) -> str:
    delivery, sent = request.headers.get("webhook-id", ""), request.headers.get("webhook-timestamp", "")
    if not delivery or not re.fullmatch(r"[0-9]{1,18}", sent):
        raise Unsigned("It needs webhook-id, and webhook-timestamp in seconds.")
    signed = _bytes(f"{delivery}.{sent}.") + request.body
    expected = [b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256")) for key in _keys(secret)]
    given = _bytes(request.headers["webhook-signature"]).split()  # several, while a secret is being replaced
    if not any(hmac.compare_digest(one, other) for one in expected for other in given):
        raise Unsigned("The signature is wrong.")
    if abs(now.timestamp() - int(sent)) > TOLERANCE_SECONDS:
        raise Unsigned(f"The timestamp is more than {TOLERANCE_SECONDS} seconds off.")
    return hashlib.sha256(_bytes(delivery)).hexdigest()


def _keys(secret: str) -> list[bytes]:
    """The standard's secrets are in base64, but some senders sign with a secret as it is written."""
    keys, encoded = [_bytes(secret)], secret.removeprefix("whsec_").rstrip("=")
    with suppress(ValueError):
        keys.append(base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))
    return list(filter(None, keys))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
