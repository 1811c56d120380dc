"""Export and erasure, asked for in chat."""

import logging
from datetime import timedelta

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.events import MAX_FILE_BYTES, Address
from core.privacy.export import export_file, holdings_of
from core.privacy.records import Confirmation, has_private_chat
from core.privacy.views import summary, warning
from core.replies import Reply
from core.store import Records, StoreUnavailable
from core.team.people import ME, one_of
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows.following import load_commands

log = logging.getLogger(__name__)

CONFIRM_MINUTES = 15


async def show(turn: Turn, words: str) -> None:
    if words:
        raise Refusal("mydata-usage")
    async with turn.services.store.reading() as records:
        person = await _meant(turn, records, "")
        held = await holdings_of(records, person)
    turn.say(
        summary(person, held),
        Phrase("mydata-usage"),
        *([Phrase("mydata-owner")] if turn.standing is Standing.OWNER else []),
        buttons=[
            turn.button("button-mydata-export", "/mydata export"),
            turn.button("button-mydata-erase", "/mydata erase"),
        ],
    )


async def export(turn: Turn, words: str) -> None:
    async with turn.services.store.reading() as records:
        person = await _meant(turn, records, words)
        file = await export_file(records, person, turn.services.now())
    if len(file.content) > MAX_FILE_BYTES:
        raise Refusal("mydata-too-large", limit=MAX_FILE_BYTES // 2**20, key=person)
    direct = turn.event.direct
    async with turn.commit() as records:
        await holdings_of(records, person)  # they may have been erased meanwhile
        # Never by the event's own address: a command in Slack can come from two people's private chat.
        reply = Reply(turn.text(Phrase("mydata-file", key=person)), file=file)
        await records.outbox.add(Address(direct), reply)
        if not turn.event.private or turn.event.address.via:
            turn.say(Phrase("mydata-sent"))
    turn.services.courier.call(direct)


async def ask_to_erase(turn: Turn, words: str) -> None:
    number, expires = turn.entry.number, turn.services.now() + timedelta(minutes=CONFIRM_MINUTES)
    async with turn.commit() as records:
        person = await _meant(turn, records, words)
        held = await holdings_of(records, person)
        await records.personal.set_awaited(turn.event.sender.key, Confirmation(person, number, expires))
        turn.say(
            *warning(person, held),
            Phrase(
                "erase-confirm", asker=turn.event.sender.name, number=str(number), minutes=CONFIRM_MINUTES
            ),
            buttons=[
                turn.button("button-erase-confirm", f"/mydata confirm {number}"),
                turn.button("button-erase-cancel", "/mydata cancel"),
            ],
        )


async def cancel(turn: Turn, _: str) -> None:
    asker = turn.event.sender.key
    async with turn.commit() as records:
        if not await records.personal.awaited(asker):
            raise Refusal("erase-not-awaited")
        await records.personal.set_awaited(asker, None)
        turn.say(Phrase("erase-cancelled"))


async def confirm(turn: Turn, number: str) -> None:
    asker, services = turn.event.sender.key, turn.services
    async with turn.commit() as records:
        awaited = await records.personal.awaited(asker)
        if not awaited or str(awaited.number) != number or awaited.expires <= services.now():
            raise Refusal("erase-stale")
        if awaited.person != asker and turn.standing < Standing.OWNER:
            raise Refusal("owners-only")
        await records.personal.set_awaited(asker, None)
        await records.personal.erase(awaited.person, Phrase("erased").plain(turn.language), turn.entry.number)
        # Not `say`, which would send it before the files are clean.
        await records.outbox.add(turn.event.address, Reply(turn.text(Phrase("erase-done"))))
    for task, run in turn.desk.jobs.running.items():
        if run.job.person.key == awaited.person:
            task.cancel()
    try:
        await services.store.scrub()
        await load_commands(services)
    except StoreUnavailable as error:
        log.warning("Erased data is still in the database's free space: %s", error)
        async with services.store.writing() as records:
            await records.outbox.add(turn.event.address, Reply(turn.text(Phrase("erase-traces"))))
    services.courier.call(turn.conversation)


async def _meant(turn: Turn, records: Records, words: str) -> str:
    sender = turn.event.sender
    if not has_private_chat(sender.key):  # several people may be behind it
        raise Refusal("mydata-anonymous")
    if not words or words.lower() in ME or words == sender.key:
        return sender.key
    if turn.standing < Standing.OWNER:
        raise Refusal("mydata-only-own")
    if await records.personal.holdings(words):
        return words
    try:
        return one_of(await records.personal.everyone(), words, sender).person
    except Refusal as refusal:
        if refusal.phrase.name == "person-unknown":
            raise Refusal("mydata-nothing", key=words[:60]) from refusal
        raise


COMMANDS: tuple[Command, ...] = (
    Command("mydata", show, Pace.READS),
    Command("mydata export", export, Pace.READS, "[PERSON]"),
    Command("mydata erase", ask_to_erase, Pace.READS, "[PERSON]"),
    Command("mydata confirm", confirm, Pace.CHANGES, "NUMBER"),
    Command("mydata cancel", cancel, Pace.READS),
)
