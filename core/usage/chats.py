"""Names for chats that an owner can tell apart."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from core.access.rules import LOCAL_PLATFORM
from core.delivery.platform import PlatformError
from core.events import Address, Conversation
from core.services import Services
from core.team.records import Member
from core.texts import Phrase
from core.usage.records import NO_CHAT

log = logging.getLogger(__name__)

MOST_TITLES, TITLE_SECONDS = 20, 3
_NAMED_MEMBERS = 3


@runtime_checkable
class Titling(Protocol):
    """A platform that can say what a group is called."""

    async def title(self, of: Address) -> str:
        """Raises PlatformError."""


async def names_of(services: Services, chats: Sequence[str]) -> dict[str, Phrase]:
    """The first groups have their titles looked up. Any other is named after the people who write there."""
    members: defaultdict[str, list[Member]] = defaultdict(list)
    async with services.store.reading() as records:
        for member in await records.members.of(chats):
            members[member.chat].append(member)
    names, groups = {NO_CHAT: Phrase("usage-chat-none")}, []
    for key in filter(None, chats):
        chat, people = Conversation.from_key(key), [one.name for one in members[key]]
        platform = chat.platform.title()
        if chat.platform == LOCAL_PLATFORM:
            names[key] = Phrase("usage-chat-terminal")
        elif [one.person for one in members[key]] == [f"{chat.platform}:{chat.chat}"] and chat.chat[0] != "-":
            names[key] = Phrase("usage-chat-private", name=people[0], platform=platform)
        else:
            some = ", ".join(people[:_NAMED_MEMBERS] + ["…"] * (len(people) > _NAMED_MEMBERS))
            names[key] = Phrase("usage-chat-untitled", id=chat.chat, people=some or "…", platform=platform)
            groups.append(chat)
    titles = await asyncio.gather(*(_title(services, chat) for chat in groups[:MOST_TITLES]))
    for chat, title in zip(groups, titles, strict=False):
        if title:
            names[chat.key] = Phrase("usage-chat-group", title=title, platform=chat.platform.title())
    return names


async def _title(services: Services, chat: Conversation) -> str:
    platform = services.courier.platforms.get(chat.platform)
    if not isinstance(platform, Titling):
        return ""
    try:
        return await asyncio.wait_for(
            platform.title(services.courier.chats.forwarded(Address(chat))), TITLE_SECONDS
        )
    except (PlatformError, TimeoutError) as error:
        log.info("No title for %s: %s", chat.key, error)
        return ""
