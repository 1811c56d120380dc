"""Decides a person's standing, and issues and redeems codes."""

import hashlib
import re
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from core.access.records import Admitted, PairingCode, People, Standing
from core.commands.welcome import welcome
from core.events import Address, Conversation, Event, Person
from core.store import Records
from core.texts import Phrase, Refusal

LOCAL_PLATFORM = "terminal"  # whoever has the terminal has the data folder too
CODE_LIFE = timedelta(hours=1)
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # no 0, O, 1 or I to misread
_CODE = re.compile(rf"\b[{_ALPHABET}]{{4}}-?[{_ALPHABET}]{{4}}\b", re.IGNORECASE)
_LONGEST_SENTENCE = 200  # characters around the owner's code


class Access:
    def __init__(self, owners: Collection[str], allowed: Collection[str]) -> None:
        self.owners = frozenset(owners)
        self.allowed = frozenset(allowed)
        self.owner_digest: str | None = None

    async def standing(self, people: People, person: Person) -> Standing:
        if person.platform == LOCAL_PLATFORM or person.key in self.owners:
            return Standing.OWNER
        configured = Standing.MEMBER if self.allowed & {"*", person.key} else Standing.STRANGER
        return max(configured, await people.standing(person.key))

    async def offer_ownership(self, people: People) -> str | None:
        """A one-time code if there is no owner yet. It is never stored, and the next start has another."""
        code = None if await self._has_owner(people) else new_code()
        self.owner_digest = code and _digest(code)
        return code

    def expect_owner(self, digest: str | None) -> None:
        """For a worker, which did not make the code."""
        self.owner_digest = digest

    def is_owner_code(self, text: str) -> bool:
        """True for the code alone, after `/pair` or `/start`, or in a short sentence."""
        if self.owner_digest is None or len(text) > _LONGEST_SENTENCE:
            return False
        return secrets.compare_digest(_digest(_code_in(text)), self.owner_digest)

    async def awaits_owner(self, people: People) -> bool:
        """Whether a code has been printed, and nobody has become the owner since."""
        return self.owner_digest is not None and not await self._has_owner(people)

    async def claim_ownership(self, people: People, person: Person) -> None:
        if await self._has_owner(people):
            raise Refusal("pair-unknown")
        await people.admit(Admitted(person.key, person.name, Standing.OWNER))

    async def _has_owner(self, people: People) -> bool:
        return bool(self.owners) or any(one.standing is Standing.OWNER for one in await people.everyone())


async def pairing_code(people: People, event: Event, language: str, now: datetime) -> PairingCode:
    sender = event.sender
    code = await people.code_of(sender.key, now)
    if code is None:
        code = PairingCode(new_code(), sender.key, sender.name, language, event.direct.key, now + CODE_LIFE)
        await people.add_code(code, now)
    return code


async def redeem(records: Records, typed: str, now: datetime) -> PairingCode:
    """Admits the code's holder and puts the news in the outbox."""
    code = await records.people.take_code(normalised_code(typed), now)
    if code is None:
        raise Refusal("pair-unknown")
    if await records.people.standing(code.person) is Standing.STRANGER:
        await records.people.admit(Admitted(code.person, code.name, Standing.MEMBER))
    news = welcome(code.language, Phrase("pair-admitted"))
    await records.outbox.add(Address(Conversation.from_key(code.conversation)), news)
    return code


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(8))


def normalised_code(typed: str) -> str:
    return re.sub(r"[\s`-]", "", typed).upper()


def _code_in(text: str) -> str:
    """The one word that looks most like a code, so that a message is never more than one guess.

    "Chancery" has a code's letters too, but no digit, and is not in capitals.
    """
    words: list[str] = _CODE.findall(text)
    if not words:  # it may be spaced out
        return normalised_code(re.sub(r"^\s*/(pair|start)\b", "", text))
    return normalised_code(
        max(reversed(words), key=lambda word: (any(map(str.isdigit, word)), word.isupper()))
    )


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
