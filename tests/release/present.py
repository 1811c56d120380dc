"""The second day in a release's data folder: work of every kind, cut off in the middle by a stop."""

import aiohttp

from tests.core.code.support import role_of
from tests.core.drafting.support import outline
from tests.harness import LEASE, SUPPLY, eventually, prompt_of
from tests.meetings import MEET, caption, pairing_in, post
from tests.release.past import AGENT, HEARTBEAT, LONG, OWNER, SLACK, TEAM, speeches, tell
from tests.release.script import fields_of, last_of
from tests.standins.image_service import picture
from tests.web_page import Visitor, link_for

DRAFTING, REVIEWING, SUMMARIZING, MINUTES, CATCHING_UP, SEARCHING, CODING = (
    f"telegram:1 in {number}" for number in range(21, 28)
)
OUTLINING, ASKED, CALL, KEPT, REFUSED, UNSENT = (f"telegram:1 in {number}" for number in range(31, 37))
WAITING, WAITING_IN_SLACK, UNSENT_IN_SLACK = "telegram:3 in 37", "slack:U1 in 38", "slack:U1 in 39"
INTERVIEWED, STRANGER = "telegram:3 in 40", "telegram:9"

# Where each is cut off: after a first step, so that its state is not the empty one.
STALLS = {
    DRAFTING: lambda call: "answers" in fields_of(call) and "Section: 2. Fees" in last_of(call),
    REVIEWING: lambda call: "objections" in fields_of(call) and "Section: Article 3" in last_of(call),
    SUMMARIZING: lambda call: "rules on travel in every branch" in last_of(call),
    MINUTES: lambda call: "decisions" in fields_of(call) and "to sell the van" in last_of(call),
    CATCHING_UP: lambda call: "decisions" in fields_of(call) and "to hire a clerk" in last_of(call),
    SEARCHING: lambda call: "find the hearing" in prompt_of(call) and "is heard in" in prompt_of(call),
    CODING: lambda call: role_of(call) == "review",
    HEARTBEAT: lambda call: "Mind the deadlines" in prompt_of(call) and len(call["messages"]) > 3,
    WAITING: lambda call: "Ответ после обновления" in last_of(call),
    WAITING_IN_SLACK: lambda call: "Answered in Slack" in last_of(call),
}


async def leave_open(office):
    """What waits for a person. Gives the secrets that let one go on."""
    await tell(office, OUTLINING, "/doc new a travel policy for Acme, 3 sections", "/doc skip")
    await tell(office, INTERVIEWED, "/doc new закон о рыбоводстве")
    await tell(office, ASKED, ("lease.md", LEASE, "/import"), "make it shorter")
    await tell(office, AGENT, "/delegate researcher file the appeal")
    await tell(office, TEAM, "/set 3 Notice is given by post.", "/save", "/share viewer")
    await tell(office, STRANGER, "Hello")
    await tell(office, SLACK, "/mydata erase")
    office.model.will_fail(400)
    await tell(office, KEPT, "Hello! Say «Tried again»")
    office.telegram.fail("send", "refused", times=2)
    await tell(office, REFUSED, "/tasks")

    await office.chat(CALL).say(f"/meeting {MEET}")
    pairing = await pairing_in(office.chat(OWNER))
    assert await post(pairing, caption(0, "The rent is fifty", "User 2")) == 200
    async with office.page():
        visitor = await Visitor(await link_for(office.chat(OWNER))).sign_in()
        await visitor.replies(
            await visitor.say("/import", ("page.md", b"# From the page\n\n## 1. Aim\n\nTo last.\n"))
        )
        await visitor.replies(await visitor.say("/export md"))
        replies = (await visitor.get("news"))["replies"]
        link = await link_for(office.chat(OWNER))
    await tell(office, OWNER, ("lease.md", LEASE, ""))
    return {
        "pairing": pairing.partition("#")[2],
        "session": visitor.token,
        "link": link.partition("#")[2],
        "replies": replies,
    }


async def cut_off(office, stalled):
    """The models stall, and then the messengers fail."""
    manual = LONG.replace("office", "branch").replace("Handbook", "Manual")
    await tell(office, DRAFTING, ("plan.md", outline("Scope", "Fees", "Term"), "/import"))
    await tell(office, REVIEWING, ("s.md", SUPPLY.replace(b"within ten (10) days", b"promptly"), "/import"))
    await tell(office, SUMMARIZING, ("manual.md", manual.encode(), "/import"))
    await tell(office, MINUTES, ("fleet.vtt", speeches("buy a bicycle", "sell the van"), "/meeting"))
    await tell(office, CATCHING_UP, ("staff.vtt", speeches("work on Fridays", "hire a clerk"), "/meeting"))
    await tell(office, UNSENT, ("lease.md", LEASE, "/import"))
    for name, words in {
        CODING: "/code round the total",
        HEARTBEAT: "/heartbeat now",
        DRAFTING: "/draft all",
        REVIEWING: "/review all",
        SUMMARIZING: "/summarize all",
        MINUTES: "/meeting minutes",
        CATCHING_UP: "/meeting catchup",
        SEARCHING: "/delegate researcher tools=docket.look find the hearing",
        WAITING: "Привет! Скажи «Ответ после обновления»",
        WAITING_IN_SLACK: "Hello! Say «Answered in Slack»",
    }.items():
        await office.chat(name).say(words)
        await eventually(lambda name=name: STALLS[name] in stalled, timeout=120)
    await office.chat(WAITING).photos(picture("green"), caption="Скажи «Зелёный квадрат»")
    await office.chat(WAITING).upload(
        "аренда.md", "# Аренда улья\n\n## 1. Срок\n\nГод.\n".encode(), "/import"
    )
    await office.until_stored("inbox WHERE event LIKE '%/import%'")
    url = f"http://{office.settings.listen}/plugins/docket/post"
    async with aiohttp.request("POST", url, data="A summons has come", raise_for_status=True):
        pass

    for messenger in (office.telegram, office.slack):
        messenger.fail("send", 502, times=10**6)
    await office.chat(UNSENT_IN_SLACK).say("/task Unsent in Slack")
    await office.until_stored("outbox WHERE reply LIKE '%Unsent in Slack%'")
    for words, stored in (
        ("/set 2 The rent is never sent.", "reply LIKE '%/save P%'"),
        ("/export md", "file_name IS NOT NULL"),
        ("/image two seals", "file IS NOT NULL AND file_name IS NULL"),
    ):
        await office.chat(UNSENT).say(words)
        await office.until_stored(f"outbox WHERE {stored}")
