"""Reads a list of addresses strictly: a lenient parser may find other ones in it than a person does."""

import re

from core.richtext import excerpt
from core.texts import Refusal

MOST_RECIPIENTS = 20
_ATOM = r"[\w!#$%&'*+/^`{|}~=-]+"
_ADDRESS = rf"{_ATOM}(?:\.{_ATOM})*@[\w-]+(?:\.[\w-]+)*"
# A name may hold no address, so every address that the owner sees is one that gets the message.
_RECIPIENT = re.compile(rf'\s*(?:(?:"[^"@\r\n]*" *|[^"<>@,;\r\n]*)<({_ADDRESS})>|({_ADDRESS})) *(?:[,;]|$)')


def recipients_in(text: str) -> list[str]:
    found: list[str] = []
    place, text = 0, text.strip()
    while place < len(text) or not found:
        if len(text) > 4000 or not (one := _RECIPIENT.match(text, place)):
            raise Refusal("email-recipients", text=excerpt(text, 100))
        name, _, domain = (one[1] or one[2]).partition("@")
        try:
            found.append(f"{name}@{domain.encode('idna').decode()}")
        except UnicodeError:
            raise Refusal("email-recipients", text=excerpt(text, 100)) from None
        place = one.end()
    if len(found) > MOST_RECIPIENTS:
        raise Refusal("email-crowd", most=MOST_RECIPIENTS)
    return list(dict.fromkeys(found))
