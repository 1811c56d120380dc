"""`/usage`."""

from operator import attrgetter

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.paging import EVERY_PAGE, say_page
from core.richtext import RichText
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.usage.chats import names_of
from core.usage.periods import read_period, split_period
from core.usage.report import figures, footnotes, section, total_of, totals_by
from core.usage.writing import bring_up_to_date


async def show_usage(turn: Turn, words: str) -> None:
    services, ledger, language = turn.services, turn.services.caller.ledger, turn.language
    period, page = split_period(words)
    if page and not page.isdigit() and page not in EVERY_PAGE:
        raise Refusal("usage-periods")
    first, last = read_period(period, ledger.today)
    is_owner = turn.standing is Standing.OWNER
    of_all = is_owner and turn.event.private

    await bring_up_to_date(services)
    async with services.store.reading() as records:
        stored = await records.usage.between(
            first, last, None if of_all else turn.conversation.whole_chat.key
        )
    rows = [ledger.repriced(*row) for row in stored.items()]

    days = str(first) if first == last else f"{first} – {last}"
    title = Phrase("usage-of-all" if of_all else "usage-of-chat", days=days, zone=ledger.zone.key)
    hints = [Phrase("usage-in-private")] if is_owner and not of_all else []
    hints += [] if words else [Phrase("usage-periods")]
    if not rows:
        turn.say(title, Phrase("usage-nothing"), *hints)
        return
    total = total_of(rows)
    agents, models = totals_by(rows, attrgetter("agent")), totals_by(rows, attrgetter("model"))
    parts = [
        turn.text(Phrase("usage-total", figures=figures(total))),
        section("usage-by-agent", agents, lambda agent: Phrase("usage-agent", agent=agent), language),
        section("usage-by-model", models, str, language),
    ]
    if of_all:
        chats = totals_by(rows, attrgetter("chat"))
        names = await names_of(services, list(chats))
        parts.append(section("usage-by-chat", chats, names.__getitem__, language))
    if notes := footnotes(total) + hints:
        parts.append(turn.lines(notes))
    await say_page(turn, turn.text(title), RichText.join("\n\n", parts), f"/usage {period}", page)


COMMANDS = (Command("usage", show_usage, Pace.READS, "[today|week|month|DATE]"),)
