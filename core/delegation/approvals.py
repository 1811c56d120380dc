"""Actions before their owners. Only an owner's own command approves one."""

from dataclasses import replace

from core.access.records import Standing
from core.delegation import cards, views
from core.delegation.journal import Fate, Journal
from core.delegation.records import ACTION_LABEL, Action, Mission
from core.delegation.starting import set_going
from core.events import Address, Conversation
from core.jobs.records import Job
from core.recipients import language_for, owners_in_reach
from core.services import Services
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn


async def store(records: Records, mission: Mission) -> Action | None:
    """Stores the mission, and the fate of its last step in that step's action, if it has one."""
    await records.delegation.update(mission)
    last = mission.journal.steps[-1] if mission.journal.steps else None
    if last and last.action and (action := await records.delegation.action(last.action)):
        await records.delegation.update_action(action := replace(action, fate=last.fate))
        return action
    return None


async def put_before_owners(services: Services, records: Records, mission: Mission) -> list[Conversation]:
    """In its own chat, and unless an owner has asked for the work there, in each owner's private chat."""
    action = await records.delegation.action(mission.journal.steps[-1].action)
    assert action
    here, person = mission.address.conversation, mission.person
    is_owners = await services.access.standing(records.people, person) is Standing.OWNER
    is_attended = is_owners and not mission.order.unprompted
    owners = {} if is_attended else await _owners_chats(services, records, mission)
    others = {chat: language for chat, language in owners.items() if chat != here.whole_chat}
    zone, can_decide = services.time_zone, is_owners or here.chat != person.id
    card = cards.card(mission, action, person.language, zone, can_decide=can_decide, is_copied=bool(others))
    await records.outbox.add(mission.address, card)
    for chat, language in others.items():
        await records.outbox.add(Address(chat), cards.card(mission, action, language, zone))
    shown = tuple(chat.key for chat in (here.whole_chat, *others))
    await records.delegation.update_action(replace(action, shown_in=shown))
    return list(others)


async def decide(verdict: Fate, turn: Turn, label: str) -> None:
    if turn.standing is not Standing.OWNER:
        raise Refusal("owners-only")
    sender = turn.event.sender
    async with turn.commit() as records:
        mission, action = await _found(turn, records, label)
        if action.fate is not Fate.WAITING:
            raise Refusal("action-closed", line=views.action_line(mission, action))
        if action.expires <= turn.services.now():
            raise Refusal("action-expired", label=action.label)
        if await records.jobs.get(mission.job):  # it is about to be shown
            raise Refusal("action-unknown", label=action.label)
        if verdict is Fate.APPROVED and turn.conversation.whole_chat.key not in action.shown_in:
            await _show(turn, records, mission, action)
            return
        action = replace(action, decider=sender.key, decider_name=sender.name, decided_in=turn.event.address)
        await records.delegation.update_action(action)
        job = await go_on(records, mission, mission.journal.amended(fate=verdict))
        news = Phrase(
            "action-decided", fate=verdict.value, label=action.label, tool=action.tool, name=sender.name
        )
        turn.say(news)
        if mission.address.conversation != turn.conversation:
            turn.say(news.rich(mission.person.language), to=mission.address.conversation)
    turn.desk.jobs.dispatch(job)


async def show(turn: Turn, label: str) -> None:
    async with turn.commit() as records:
        await _show(turn, records, *await _found(turn, records, label))


async def go_on(records: Records, mission: Mission, journal: Journal) -> Job:
    """Ends a mission's wait for an owner. Dispatch the job after the commit."""
    await store(records, mission := replace(mission, journal=journal))
    return (await set_going(records, mission))[1]


def may_see(turn: Turn, mission: Mission) -> bool:
    return mission.address.conversation.whole_chat == turn.conversation.whole_chat


def may_see_actions(turn: Turn, mission: Mission) -> bool:
    """An owner sees every chat's actions, but only in private."""
    return may_see(turn, mission) or (turn.standing is Standing.OWNER and turn.event.private)


async def _found(turn: Turn, records: Records, label: str) -> tuple[Mission, Action]:
    if not (number := ACTION_LABEL.fullmatch(label)):
        raise Refusal("action-which")
    action = await records.delegation.action(int(number[1]))
    mission = await records.delegation.get(action.mission) if action else None
    if not (action and mission and may_see_actions(turn, mission)):
        raise Refusal("action-unknown", label=f"X{number[1]}")
    return mission, action


async def _show(turn: Turn, records: Records, mission: Mission, action: Action) -> None:
    can_decide = turn.standing is Standing.OWNER or not turn.event.private
    card = cards.card(mission, action, turn.language, turn.services.time_zone, can_decide=can_decide)
    turn.say(card.text, buttons=card.buttons, file=card.file)
    if (here := turn.conversation.whole_chat.key) not in action.shown_in:
        await records.delegation.update_action(replace(action, shown_in=(*action.shown_in, here)))


async def _owners_chats(services: Services, records: Records, mission: Mission) -> dict[Conversation, str]:
    """With each owner's language. A private chat is named after its person."""
    here, chats = mission.address.conversation, {}
    for owner in await owners_in_reach(services, records):
        seats = await records.members.seats_of(owner.key)
        known = (Conversation.from_key(seat.chat).workspace for seat in seats)
        workspace = here.workspace if owner.platform == here.platform else next(known, "")
        language = await language_for(records, owner.key, mission.person.language)
        chats[Conversation(owner.platform, workspace, owner.id)] = language
    return chats
