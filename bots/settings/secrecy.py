"""Which values must not be shown."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote

from pydantic import BaseModel, SecretStr

# Libraries read these from the environment themselves.
_FOREIGN_TOKENS = ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN")
_FOREIGN_URLS = re.compile(r"HF_ENDPOINT|(HTTPS?|ALL)_PROXY", re.IGNORECASE)
_LONGEST_WORD = 12


def secrets_in(settings: BaseModel, urls: Iterable[str]) -> list[str]:
    """Also the passwords in its `*_url` fields and in these other addresses."""
    held = (one for _, value in settings for one in (value if isinstance(value, tuple) else [value]))
    secrets = [one.get_secret_value() for one in held if isinstance(one, SecretStr)]
    secrets += filter(None, map(os.environ.get, _FOREIGN_TOKENS))
    own = (value for name, value in settings if name.endswith("_url") and isinstance(value, str))
    foreign = (value for name, value in os.environ.items() if _FOREIGN_URLS.fullmatch(name))
    return secrets + [password for url in (*urls, *own, *foreign) for password in _passwords(url)]


def _passwords(url: str) -> list[str]:
    """A mere word, such as "chancery", counts only beside its user: it is in documents and replies too."""
    found = re.search(r"([^/:@]*:(?!//)(.+))@", url) or re.search(r"[?&](password=([^&]+))", url)
    if not found:
        return []
    password = found[2]
    is_word = password.isalpha() and len(password) <= _LONGEST_WORD
    return [found[0]] if is_word else [password, unquote(password)]
