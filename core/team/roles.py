"""What a person may do with a document."""

from collections.abc import Mapping

from core.documents.records import Card, Role
from core.preferences import EVERYONE
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

__all__ = ["Role", "read_role", "require", "require_home", "require_keeper", "role_among", "role_name"]

_WORDS = {
    Role.VIEWER: ("viewer", "reader", "читатель"),
    Role.EDITOR: ("editor", "редактор"),
    Role.APPROVER: ("approver", "согласующий", "утверждающий"),
}


def role_among(roles: Mapping[str, Role], person: str, shared_as: Role | None) -> Role:
    """Their own, or else their chat's. With no roles set, the document's own chat may do everything."""
    return roles.get(person) or shared_as or roles.get(EVERYONE, Role.APPROVER)


async def require(turn: Turn, records: Records, card: Card, role: Role) -> None:
    """Raises a Refusal unless the sender has this role, or a higher one."""
    current = await records.documents.card(turn.conversation, card.id)  # a share may have ended meanwhile
    if current is None:
        raise Refusal("role-no-access")
    held = role_among(await records.members.roles(card), turn.event.sender.key, current.shared_as)
    if held < role:
        raise Refusal("role-too-low", title=card.title, held=role_name(held), needed=role_name(role))
    if role is Role.EDITOR and current.outside:  # whatever the person's own role: drafts are not shown there
        raise Refusal("role-viewers-chat", title=card.title)


def require_home(card: Card) -> None:
    if card.shared_as:
        raise Refusal("role-home-only", title=card.title)


async def require_keeper(turn: Turn, records: Records, card: Card) -> None:
    """Sharing and deleting are for the approvers in the document's own chat."""
    require_home(card)
    await require(turn, records, card, Role.APPROVER)


def read_role(word: str) -> Role | None:
    return next((role for role, words in _WORDS.items() if word.lower() in words), None)


def role_name(role: Role) -> Phrase:
    return Phrase("role-name", role=role.name)
