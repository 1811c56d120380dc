"""How Graph may know a Teams call. The link itself is never opened."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from core.meetings.links import Call
from core.texts import Refusal


@dataclass(frozen=True)
class TeamsCall:
    filters: tuple[str, ...]  # the ways in which Graph may know it, the likeliest first
    organizer: str = ""


def teams_call(call: Call) -> TeamsCall:
    site = urlsplit(call.link).netloc.lower().replace("cloud.microsoft", "microsoft.com")
    if site == "teams.live.com":
        raise Refusal("transcript-teams-personal")
    if call.id.isdigit():
        return TeamsCall((f"joinMeetingIdSettings/joinMeetingId eq '{call.id}'",))
    # Graph compares the link with its own spelling, which messengers and browsers do not keep.
    text = unquote(unquote(call.link))
    tenant, organizer = _context(text, "Tid"), _context(text, "Oid")
    context = _escaped(f'{{"Tid":"{tenant}","Oid":"{organizer}"}}')
    message = found[1] if (found := re.search(r"@thread\.\w+/([0-9]+)", text)) else "0"
    own = f"https://{site}/l/meetup-join/{_escaped(call.id)}/{message}?context={context}"
    spellings = dict.fromkeys((own, call.link.replace("'", "''")))
    return TeamsCall(tuple(f"JoinWebUrl eq '{one}'" for one in spellings), organizer)


def _context(text: str, key: str) -> str:
    found = re.search(rf'"{key}": ?"([0-9a-fA-F-]{{36}})"', text)
    return found[1] if found else ""


def _escaped(text: str) -> str:
    return re.sub(r"%..", lambda escape: escape[0].lower(), quote(text, safe=""))
