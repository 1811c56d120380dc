"""Which call a link leads to."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from core.meetings.records import Source

_MEET = re.compile(
    r"(?<![\w.-])meet\.google\.com/(?P<call>[a-z]{3}-?[a-z]{4}-?[a-z]{3})(?![\w-])", re.IGNORECASE
)
_MEET_CODE = re.compile(r"(?P<call>[a-z]{3}-[a-z]{4}-[a-z]{3})", re.IGNORECASE)
_SAFE_LINK = re.compile(r"\S*safelinks\.protection\.outlook\.com/\S*?[?&]url=([^\s&]+)\S*")
_TEAMS = re.compile(
    r"(?<![\w.-])(?:https?://)?(?:gov\.|dod\.)?teams\.(?:microsoft\.(?:com|us)|live\.com|cloud\.microsoft)"
    r"/[^\s<>|]{1,2000}",
    re.IGNORECASE,
)
_TEAMS_CALL = re.compile(r"/meetup-join/(19:[\w=+.-]+@thread\.\w+)|/meet/([0-9]{6,20})\b")


@dataclass(frozen=True)
class Call:
    source: Source
    id: str  # as the address of the call's page has it
    link: str

    @property
    def title(self) -> str:
        if self.source is Source.MEET:
            return f"Google Meet {self.id}"
        return f"Microsoft Teams {self.id}" if self.id.isdigit() else "Microsoft Teams"


def call_in(text: str) -> Call | None:
    """The first link in the text, which may be a whole invitation. A bare code or ID will do."""
    if re.fullmatch(r"[0-9]{9,20}", digits := "".join(text.split())):
        return Call(Source.TEAMS, digits, f"https://teams.microsoft.com/meet/{digits}")
    if "safelinks" in text:
        text = _SAFE_LINK.sub(lambda wrapped: unquote(wrapped[1]), text)
    if found := _MEET_CODE.fullmatch(text) or _MEET.search(text):
        letters = found["call"].lower().replace("-", "")
        code = f"{letters[:3]}-{letters[3:7]}-{letters[7:]}"
        return Call(Source.MEET, code, f"https://meet.google.com/{code}")
    for found in _TEAMS.finditer(text):
        link = found[0].rstrip(".,;)»”\"'")
        if call := _TEAMS_CALL.search(unquote(unquote(link))):  # the launcher's page encodes it twice
            return Call(Source.TEAMS, call[1] or call[2], "https://" + link.split("://", 1)[-1])
    return None
