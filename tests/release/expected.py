"""The steps that go into this release's archive."""

import hashlib
from dataclasses import replace

from tests.harness import LEASE, SUPPLY
from tests.release import past, present
from tests.release.past import OWNER, RUSSIAN, TEAM, buttons, offered
from tests.release.steps import Step


def steps_for(office, secrets, usage):
    parts = (_taken_up(), _documents(), _kept(usage), _pages(secrets), _decisions(office), _on_the_clock())
    return [step for part in parts for step in part]


def _says(chat, words, *sees, misses=()):
    return Step(chat, "says", words, list(sees), list(misses))


def _exports(chat, version="", original=None):
    files = [hashlib.sha256(original).hexdigest()] if original else []
    return Step(chat, "says", f"/export md {version}".strip(), files=files)


def _taken_up():
    for chat, *sees in (
        (present.WAITING, "Ответ после обновления", "Зелёный квадрат", "Аренда улья"),
        (present.WAITING_IN_SLACK, "Answered in Slack"),
        (present.UNSENT_IN_SLACK, "Unsent in Slack"),
        (present.REVIEWING, "No date is set."),
        (present.SUMMARIZING, "The rules on manual"),
        (present.MINUTES, "Buy a bicycle", "Sell the van"),
        (present.CATCHING_UP, "Work on Fridays", "Hire a clerk"),
        (present.SEARCHING, "The court sits in March."),
        (present.CODING, "+    return round(sum(prices), 2)", "old callers still work"),
        (past.HEARTBEAT, "The court sits in March."),
    ):
        yield Step(chat, "got", sees=sees, once=True)
    yield Step(present.UNSENT, "got", sees=["never sent", "/save P"], once=True, files=[])
    yield _says(present.DRAFTING, "/save all")
    yield _says(present.DRAFTING, "/show 2", "The rules on fees apply without delay.")
    yield _exports(present.DRAFTING)
    yield _says(present.KEPT, "/retry", "Tried again")


def _documents():
    yield _exports(TEAM, 1, SUPPLY)
    yield from (_exports(TEAM, version) for version in range(2, 6))
    yield _exports(RUSSIAN, 1, past.LAW)
    yield from map(_exports, (RUSSIAN, past.SLACK, past.MEETING))
    yield _exports(past.HANDBOOK, original=past.LONG.encode())
    yield _says(TEAM, "/history", "the buyer asked", "First offer", "User 1", "supply.md")
    yield _says(RUSSIAN, "/history", "по просьбе района", "User 3")
    yield _says(TEAM, "/comments all", "Is 45 days lawful?", "Up to sixty is", "Ready for", "Seen from Slack")
    yield _says(TEAM, "/comments", "Is 45 days lawful?", misses=["Ready for"])
    yield _says(past.COLLEAGUE, "/comments mine", "Is 45 days lawful?")
    yield _says(RUSSIAN, "/comments", "Нужно ли понятие улья?", "No date is set.")
    yield _says(RUSSIAN, "/review 2", "No date is set.")
    yield _says(TEAM, "/approvals", "Goods", "Price", "User 2")
    yield _says(TEAM, "/approvals all", "Delay")
    yield _says(TEAM, "/role", "User 2")
    yield _says(
        TEAM, "/style", "Acme Ltd is registered in England.", "best efforts", "no sooner than 60 days"
    )
    yield _says(TEAM, "/find delay", "Notice is given by post.")
    yield _says(past.HANDBOOK, "/draft 2 add a sentence", "The rules on pay")


def _kept(usage):
    yield _says(OWNER, "/people", "User 2", "User 3")
    yield _says(OWNER, "/memory", "The notary is in Leeds", "Acme banks with Northern", misses=["4711"])
    yield _says(OWNER, "/notes", "Stamps are in the top drawer")
    yield _says(OWNER, "/card Acme", "our largest client")
    yield _says(RUSSIAN, "/recall пасечник", "Главный пасечник живёт в Твери")
    yield Step(OWNER, "prompts", "Hello again", ["In Leeds", "A red square"], ["4711", "The first branch"])
    yield Step(past.MOVED, "prompts", "Hello again", ["notice is due"])
    yield _says(past.MOVED, "/model", past.SECOND_MODEL)
    yield _says(past.MOVED, "/tasks", "Rename the group")
    yield _says(OWNER, "/look Say «Still red»", "Still red")
    yield _says(OWNER, "/chats", "Two branches")
    yield _says(OWNER, "/chats open 1")
    yield _says(OWNER, "/branches", "The first branch", "The second branch")
    yield _says(OWNER, "/branches 1")
    yield Step(OWNER, "prompts", "Hello again", ["An answer that was left"], ["The second branch"])
    yield _says(OWNER, "/formal", "Duly noted")
    yield _says(RUSSIAN, "/risks 1", "No risks")
    yield _says(OWNER, "/tasks", "Sign the lease", "Collect the keys", misses=["Order stamps"])
    yield _says(OWNER, "/task T2", "T1")
    yield _says(OWNER, "/tasks done", "Order stamps")
    yield _says(RUSSIAN, "/tasks", "Сдать отчёт о пасеках")
    yield _says(RUSSIAN, "/reminders", "позвонить в район", "18:00", "Europe/Moscow")
    yield _says(OWNER, "/hypothesis H1", "They will settle", "They asked for a meeting", "0.6585")
    yield _says(past.HEARTBEAT, "/heartbeat", "Mind the deadlines", "23:00")
    yield _says(past.HEARTBEAT, "/heartbeat drives", "Look for new cases")
    yield _says(past.AGENT, "/delegate show D1", "file the claim", "The court sits in March.", "Case 17")
    yield _says(past.CODE, "/code list", "G1", "G2")
    yield _says(past.MEETING, "/meeting catchup", "Raise the rent")
    yield _says(OWNER, f"/usage {usage.day}", *map(str, usage[1:]))


def _pages(secrets):
    session, last = secrets["session"], secrets["replies"][-1]
    yield Step(session, "visits", "replies?ids=" + ",".join(map(str, secrets["replies"])), ["From the page"])
    yield Step(session, "visits", f"file?number={last}", files=[])
    yield Step(secrets["link"], "signs in", "trees", ["Two branches"])
    yield Step(secrets["pairing"], "captions", "And so it stays", ["200"])
    yield _says(present.CALL, "/meeting now", "The rent is fifty", "And so it stays")


def _decisions(office):
    def presses(chat, command, *sees):
        return Step(chat, "presses", buttons(office, chat, command)[-1], list(sees))

    def saves(chat, first, *results):
        """Presses its Save buttons in turn, from that place on. A result is words that the text then has."""
        for place, words in enumerate(results, first):
            button = buttons(office, chat, "/save")[place]
            yield from (Step(chat, "presses", button), replace(_exports(chat), sees=[words]))

    yield from saves(past.EDITS, 0, "Nothing survives.", "after 20 days", "2. Payment")
    for chat, (_, result) in past.LONE_EDITS.items():
        yield from saves(chat, 0, result)
    yield from saves(past.RETURNED, 0, "five (5) days")
    yield from saves(RUSSIAN, 1, "Утратила силу")
    yield from saves(past.GAPS, 1, "rules on bookings", "4. Disputes")
    yield _says(past.GAPS, "/doc open Plan")
    yield from saves(past.GAPS, 0, "4. Notices")
    yield from (presses(past.GAPS, "/doc undelete"), _exports(past.GAPS, original=LEASE))
    yield presses(OWNER, "/import", "Storage Lease")
    yield from (presses(present.OUTLINING, "/doc approve"), _exports(present.OUTLINING))
    yield _says(present.INTERVIEWED, "/doc skip", "Allowances")
    yield _says(present.ASKED, "2", "The rules on rent")
    yield Step(past.COLLEAGUE, "presses", buttons(office, TEAM, "/approve d")[-1], ["User 2", "Price"])
    yield _says(present.REFUSED, offered(office, TEAM, "/join"), "Supply Agreement")
    yield _says(OWNER, offered(office, present.STRANGER, "/pair"), "User 9")
    yield _says(present.STRANGER, "Hello! Say «Admitted»", "Admitted")
    yield presses(past.AGENT, "/approve X", "the appeal is lodged.")
    yield _says(past.AGENT, "/docket", "Leeds Court, for User 1: the claim; the appeal; end.")
    merge = presses(past.CODE, "/code merge")
    yield replace(merge, sees=[merge.words.split()[3], "main"])  # the commit that was shown
    yield _says(past.SLACK, presses(past.SLACK, "/mydata confirm").words.partition(" @")[0])
    yield _says(TEAM, "/comments", "Is 45 days lawful?", misses=["Seen from Slack"])


def _on_the_clock():
    yield Step(past.HEARTBEAT, "waits", "0.5", ["A summons has come"], once=True)
    yield Step(TEAM, "waits", "1.5", ["Notice is given by post"], once=True)
    yield Step("telegram:2", "waits", "1", ["the buyer asked"], once=True)
    yield Step(OWNER, "waits", "4", ["check the post"], once=True)
    yield Step(RUSSIAN, "waits", "2", ["позвонить в район"], once=True)
