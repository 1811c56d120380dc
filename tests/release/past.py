"""The first day in a release's data folder: finished work of every kind, in English and Russian."""

import re
from datetime import timedelta

from tests.core.documents.test_exchange import in_word
from tests.core.drafting.support import outline
from tests.harness import LEASE, SUPPLY, exported
from tests.meetings import vtt
from tests.release.script import SECOND_MODEL
from tests.standins.image_service import picture
from tests.standins.model_hosted import CloudServer

OWNER, RUSSIAN = "telegram:1", "telegram:3"
TEAM, COLLEAGUE, SLACK = "telegram:1 in 7", "telegram:2 in 7", "slack:U1 in 5"
EDITS, RETURNED, GAPS, CLOUD = (f"telegram:1 in {number}" for number in (8, 9, 10, 11))
CODE, AGENT, HEARTBEAT, MEETING = (f"telegram:1 in {number}" for number in (12, 13, 14, 15))
HANDBOOK, MOVED, SHUT_OUT = (f"telegram:1 in {number}" for number in (16, 17, 18))
# Each reaches over its whole document, so no other edit may be saved before it. With its result.
LONE_EDITS = {
    "telegram:1 in 41": ('/rename "Customer" "Buyer"', "The Buyer must pay"),
    "telegram:1 in 42": ("/move 2 before 1", "Article 1. Price"),
    "telegram:1 in 43": ("/delete 2", "Article 2. Delay"),
}

LAW = (
    (
        "\ufeff# Закон «О пчеловодстве»\n\n## Глава 1. Общие положения\n\n"
        "### Статья 1. Понятия\n\nПасека — место, где размещены ульи.\n\n"
        "### Статья 2. Учёт\n\n1. Пасека ставится на учёт своевременно.\n\n2. Учёт ведёт район.\n\n"
        "## Глава 2. Надзор\n\n### Статья 3. Проверки\n\nУчёт по статье 2 проверяется раз в год.\n"
    )
    .replace("\n", "\r\n")
    .encode()
)
STYLE = b"""base = "contract"
facts = ["Acme Ltd is registered in England."]
banned_words = ["best efforts"]

[[playbook]]
topic = "Price"
position = "We pay no sooner than 60 days after delivery."
keywords = ["pay"]
at_least = 60
unit = "days"
"""
# Too long for one call, so it is summarized in parts.
LONG = "# Handbook\n\n" + "".join(
    f"## {number}. {title}\n\n"
    + f"Staff follow the rules on {title.lower()} in every office. " * 120
    + "\n\n"
    for number, title in enumerate(("Leave", "Pay", "Travel", "Conduct"), 1)
)
_IDLE_WORK = (
    "messages WHERE summary IS NOT NULL",
    "facts WHERE text LIKE '%Northern%'",
    "notes WHERE key = 'summary' AND version > 0",
    "preferences WHERE name = 'digest-sent'",
    "heartbeat_snapshots WHERE taken IS NOT NULL",
)


def speeches(*decisions):
    """Long enough for several parts."""
    filler = [
        ("User 1", f"Item {number} was talked over at some length by all of us.") for number in range(130)
    ]
    return vtt([one for text in decisions for one in (("User 2", f"We decided to {text}"), *filler)])


async def tell(office, name, *lines):
    """Each line is words, or a file's name, content and caption."""
    chat = office.chat(name)
    for line in lines:
        await (chat.say(line) if isinstance(line, str) else chat.upload(*line))
        await office.idle()


def offered(office, name, command):
    """With its code, from the chat's last message."""
    return re.search(rf"{command} \w+", office.chat(name).messages[-1].text)[0]


def buttons(office, name, command):
    """The data of those in the chat that carry this command, oldest first."""
    found = (data for message in office.chat(name).messages for _, data in message.actions)
    return [data for data in found if data.startswith(command)]


async def live(office):
    for part in (_people, _contract, _law, _pending_edits, _talk, _organizer, _long_work, _outside):
        await part(office)
    office.now += timedelta(minutes=15)
    async with office.scheduler():
        for done in _IDLE_WORK:
            await office.until_stored(done)
        await office.idle()


async def _people(office):
    office.telegram.private(3, "ru")
    for name in ("telegram:2", RUSSIAN):
        await tell(office, name, "Hello")
        await tell(office, OWNER, offered(office, name, "/pair"))
    await tell(office, MOVED, "/task Rename the group")
    await office.chat(MOVED).migrate()
    await tell(office, SHUT_OUT, "/help")
    await office.chat(SHUT_OUT).block()


async def _contract(office):
    await tell(
        office,
        TEAM,
        ("supply.md", SUPPLY, "/import"),
        ("house.toml", STYLE, "/style"),
        '/replace 2 "30 days" "45 days"',
        "/save because the buyer asked",
        "/version First offer",
        "/retitle 4 Afterwards",
        "/save",
        "/undo",
        "/set 1 Dropped wording.",
        "/discard",
        "/comment 2 Is 45 days lawful?",
        "/comment doc Ready for signing",
        "/resolve C2",
        "/approve 1 v4",
        "/approve 3 v4",
    )
    await tell(office, COLLEAGUE, "/reply C1 Up to sixty is", "/digest me daily 10:00 Europe/Berlin")
    await tell(
        office,
        TEAM,
        "/assign C1 telegram:2",
        "/role telegram:2 approver",
        "/approvals request 2 from telegram:2",
        "/digest daily 09:00 Europe/Berlin",
        "/digest now",
        "/find delay",
        "/share editor",
    )
    await tell(
        office,
        SLACK,
        offered(office, TEAM, "/join"),
        "/comment 3 Seen from Slack",
        "Hello! Say «Slack is heard»",
    )


async def _law(office):
    await tell(
        office,
        RUSSIAN,
        "/lang ru",
        "/timezone Europe/Moscow",
        ("закон.md", LAW, "/import"),
        "/style закон",
        '/replace 3 "раз в год" "дважды в год"',
        "/save because по просьбе района",
        "/review all",
        "/keep",
        "/comment 1 Нужно ли понятие улья?",
        "/doc status in-force",
        "/repeal 3",
        "/remember Главный пасечник живёт в Твери",
        "/task Сдать отчёт о пасеках",
        "/remind завтра в 18:00 позвонить в район",
        "/digest daily 15:10 Europe/Moscow",
        "Скажи «Здравствуйте»",
    )


async def _pending_edits(office):
    await tell(
        office,
        EDITS,
        ("supply.md", SUPPLY, "/import"),
        "/set 4 Nothing survives.",
        '/replace 3 "30 days" "20 days"',
        "/retitle 2 Payment",
    )
    for name, (edit, _) in LONE_EDITS.items():
        await tell(office, name, ("supply.md", SUPPLY, "/import"), edit)
    await tell(
        office,
        GAPS,
        ("old.md", LEASE, "/import"),
        "/doc delete",
        ("plan.md", outline("Scope", "Fees", "Term", "Notices").replace(b"4.", b"7."), "/import"),
        "/renumber",
        "/doc new a travel policy for Acme, 3 sections",
        "/doc skip",
        "/doc approve",
        "/draft 1 write it",
        "/insert after 3 Disputes | They go to court.",
    )
    await tell(office, RETURNED, ("supply.md", SUPPLY, "/import"))
    theirs = in_word(await exported(office.chat(RETURNED), "docx"), ("ten (10)", "five (5)", True))
    await tell(office, RETURNED, ("theirs.docx", theirs, "/import"))
    await tell(office, RETURNED, buttons(office, RETURNED, "/doc merge")[-1].partition(" @")[0])


async def _talk(office):
    await tell(office, OWNER, "Say «The first branch»")
    question = await office.chat(OWNER).say("Say «An answer that was left»")
    await office.idle()
    await office.chat(OWNER).edit(question, "Say «The second branch»")
    await tell(
        office,
        OWNER,
        "/chats rename Two branches",
        "/new",
        "/remember The notary is in Leeds",
        "/remember The safe code is 4711",
        "Which safe code is it? Say «The safe code is 4711»",
        "/forget safe code",
        "Where is the notary? Say «In Leeds»",
        "Acme banks with Northern",
        "/note Stamps are in the top drawer",
        "/card org Acme: our largest client",
        "/command add formal Say «Duly noted»",
        "/command add all risks 1. read: {input} | 2. ask: Say «No risks»",
    )
    await office.chat(OWNER).photos(picture(), caption="Say «A red square»")
    await tell(office, MOVED, f"/model ollama:{SECOND_MODEL}", *["Hello, " + "more of the works. " * 110] * 7)


async def _organizer(office):
    await tell(
        office,
        OWNER,
        "/task Sign the lease by Friday !important",
        "/task Collect the keys after T1",
        "/task Order stamps",
        "/task done T3",
        "/remind every day at 14:00 check the post",
        "/remind at 7 water the plants",
        "/hypothesis 0.3 They will settle",
        "/evidence H1 0.9 0.2 They asked for a meeting",
    )


async def _long_work(office):
    await tell(office, HANDBOOK, ("handbook.md", LONG.encode(), "/import"), "/draft 1 add a sentence")
    await tell(office, MEETING, ("board.vtt", speeches("raise the rent"), "/meeting"), "/meeting minutes")
    await tell(office, AGENT, "/delegate researcher file the claim", "/approve X1")
    await tell(office, CODE, "/code round the total", "/code reject G1", "/code round the total")


async def _outside(office):
    await tell(office, CLOUD, f"/model openai:{CloudServer.model}", "Hello", "Hello again", "/model default")
    await tell(
        office,
        HEARTBEAT,
        "/heartbeat on",
        "/heartbeat quiet 23:00-05:00",
        "/heartbeat instruction Mind the deadlines",
        "/heartbeat drive add 30 days Look for new cases",
        "/heartbeat follow docket.hearings",
        "/heartbeat follow docket.post",
    )
