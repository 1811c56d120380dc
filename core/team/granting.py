"""Showing and giving roles."""

from collections.abc import Mapping
from dataclasses import replace

from core.access.records import Standing
from core.documents.records import Card
from core.documents.shelf import open_card
from core.preferences import EVERYONE
from core.store import Records
from core.team.people import Team, named, team_of
from core.team.places import ALL, number_in
from core.team.roles import Role, read_role, require, require_home, require_keeper, role_among, role_name
from core.team.sharing import named_share, share_lines, tell_chat
from core.texts import Phrase, Refusal
from core.turn import Turn

_EVERYONE = ("everyone", "everybody", "остальные", *ALL)
_DEFAULT = ("default", "сброс")


async def set_role(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        if not words:
            await _show(turn, records, await open_card(turn, records))
            return
        who, role = _read(words)
        if number_in(who, "S") and role:
            await _for_share(turn, records, who, role)
        else:
            await _for_person(turn, records, await open_card(turn, records), who, role)


def _read(words: str) -> tuple[str, Role | None]:
    """The role may come last or first."""
    parts = words.split()
    for word, rest in ((parts[-1], parts[:-1]), (parts[0], parts[1:])):
        if rest and (read_role(word) or word.lower() in _DEFAULT):
            return " ".join(rest), read_role(word)
    raise Refusal("role-usage")


async def _for_share(turn: Turn, records: Records, label: str, role: Role) -> None:
    card, share = await named_share(turn, records, label)
    await require_keeper(turn, records, card)
    await records.shares.update(replace(share, role=role))
    turn.say(
        Phrase("role-set", name=share.label, title=card.title, role=role_name(role)),
        Phrase("share-shows", role=role.name),
    )
    tell_chat(turn, share, Phrase("share-role-changed", title=card.title, role=role_name(role)))


async def _for_person(turn: Turn, records: Records, card: Card, who: str, role: Role | None) -> None:
    require_home(card)
    team, roles, sender = (
        await team_of(turn, records, card),
        await records.members.roles(card),
        turn.event.sender,
    )
    # An owner can step in for an approver who has left, and so can anyone once none is admitted any more.
    if turn.standing < Standing.OWNER and _has_approver(team, roles):
        await require(turn, records, card, Role.APPROVER)
    if who.lower() in _EVERYONE:
        await records.members.set_role(card, EVERYONE, role)
        now = role or Role.APPROVER
        turn.say(Phrase("role-set", name=Phrase("role-everyone"), title=card.title, role=role_name(now)))
        if now < Role.APPROVER and sender.key not in roles:
            await records.members.set_role(card, sender.key, Role.APPROVER)
            turn.say(Phrase("role-you-stay"))
    else:
        member = (await named(turn, records, card, team, who))[0]
        await records.members.set_role(card, member.person, role)
        now = role_among(await records.members.roles(card), member.person, team.chats[member.chat])
        turn.say(Phrase("role-set", name=member.name, title=card.title, role=role_name(now)))
        if team.outside(member) and now > Role.VIEWER:
            turn.say(Phrase("role-viewers-chat", title=card.title))
    if not _has_approver(team, await records.members.roles(card)):
        raise Refusal("role-last-approver")


def _has_approver(team: Team, roles: Mapping[str, Role]) -> bool:
    at_home = (one for one in team.members if team.chats[one.chat] is None)
    return any(role_among(roles, one.person, None) is Role.APPROVER for one in at_home)


async def _show(turn: Turn, records: Records, card: Card) -> None:
    roles = await records.members.roles(card)
    own = role_among(roles, turn.event.sender.key, card.shared_as)
    lines = [Phrase("role-yours", title=card.title, role=role_name(own))]
    if card.shared_as:
        turn.say(*lines)
        return
    names = {one.key: one.name for one in await records.people.everyone()}
    names |= {one.person: one.name for one in (await team_of(turn, records, card)).members}
    rest = roles.pop(EVERYONE, Role.APPROVER)
    lines += [
        Phrase("role-line", name=f"{names[key]} ({key})" if key in names else key, role=role_name(role))
        for key, role in roles.items()
    ]
    lines.append(Phrase("role-line", name=Phrase("role-everyone"), role=role_name(rest)))
    turn.say(turn.lines([*lines, *await share_lines(turn, records, card)]), Phrase("role-usage"))
