"""Tells from a link or a code which call is meant. The link itself is never opened."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from core.texts import Refusal

_MEET = re.compile(
    r"(?<![\w.-])meet\.google\.com/([a-z]{3})-?([a-z]{4})-?([a-z]{3})(?![\w-])|^([a-z]{3})-([a-z]{4})-([a-z]{3})$"
)
_TEAMS = re.compile(r"(?<![\w.-])((?:gov\.|dod\.)?teams\.(?:microsoft\.(?:com|us)|cloud\.microsoft))/", re.I)
_PERSONAL = re.compile(r"(?<![\w.-])teams\.live\.com/", re.I)
_SHORT = re.compile(r"/meet/([0-9]{9,20})\b")
_LONG = re.compile(r"/meetup-join/(19:[\w-]+@thread\.\w+)/([0-9]+)")


@dataclass(frozen=True)
class TeamsCall:
    filters: tuple[str, ...]  # the ways in which Graph may know it, the likeliest first
    organizer: str = ""


def meet_code(link: str) -> str | None:
    found = _MEET.search(_unwrapped(link).lower())
    return "-".join(filter(None, found.groups())) if found else None


def teams_call(link: str) -> TeamsCall | None:
    text = _unwrapped(link)
    if re.fullmatch(r"[0-9]{9,20}", digits := "".join(text.split())):
        return _by_id(digits)
    if _PERSONAL.search(text):
        raise Refusal("transcript-teams-personal")
    if not (host := _TEAMS.search(text)):
        return None
    if short := _SHORT.search(text):
        return _by_id(short[1])
    if not (long := _LONG.search(text)):
        return None
    # Graph compares the link with its own spelling, which messengers and browsers do not keep.
    tenant, organizer = _context(text, "Tid"), _context(text, "Oid")
    context = _escaped(f'{{"Tid":"{tenant}","Oid":"{organizer}"}}')
    site = host[1].lower().replace("cloud.microsoft", "microsoft.com")
    own = f"https://{site}/l/meetup-join/{_escaped(long[1])}/{long[2]}?context={context}"
    spellings = dict.fromkeys((own, link.strip().replace("'", "''")))
    return TeamsCall(tuple(f"JoinWebUrl eq '{one}'" for one in spellings), organizer)


def _by_id(digits: str) -> TeamsCall:
    return TeamsCall((f"joinMeetingIdSettings/joinMeetingId eq '{digits}'",))


def _unwrapped(link: str) -> str:
    """Outlook's Safe Links and Teams' launcher page each escape the link once more."""
    return unquote(unquote(unquote(link))).strip()


def _context(text: str, key: str) -> str:
    found = re.search(rf'"{key}": ?"([0-9a-fA-F-]{{36}})"', text)
    return found[1] if found else ""


def _escaped(text: str) -> str:
    return re.sub(r"%..", lambda escape: escape[0].lower(), quote(text, safe=""))
