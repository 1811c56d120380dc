import json
from datetime import timedelta
from itertools import count

from core.briefs.plan import plan_of
from core.events import Conversation
from tests.harness import eventually, exported, prompt_of
from tests.standins.telegram import BOT

LAW = """закон «О пчеловодстве»
Глава 1. Общие положения
Статья 1. Предмет — что регулирует закон
Статья 2. Понятия
Глава 2. Пасеки
Статья 3. Учёт пасек"""


def planned(*titles, **more):
    return json.dumps({**more, "sections": [{"title": one, "point": "Says so."} for one in titles]})


async def stored(bot):
    async with bot.services.store.reading() as records:
        cards = await records.documents.cards(Conversation("telegram", str(BOT["id"]), "1"))
        return [(card, await plan_of(records, card)) for card in cards]


async def test_from_a_brief_to_an_approved_outline(bot, chat, model):
    await chat.ask("/doc new", "What shall we draft")
    asked = await chat.ask("a remote work policy for 40 people at Acme, 4 sections", "does not say")
    assert "2. When does it take effect?" in asked.text and "3." not in asked.text
    await bot.restart()
    model.will_say(planned("1. Purpose", "Section 2: Hours", "hours", "Laptops", title="Remote Work"))
    model.will_say(planned("Expenses", "One too many"))
    first = await chat.ask("1. The head of HR", "Outline of Remote Work, 4 sections")
    assert "2. Hours — Says so.\n3. Laptops — Says so.\n4. Expenses" in first.text
    assert model.calls[0]["format"]["properties"]["sections"]["minItems"] == 4
    assert "Policy owner: The head of HR" in prompt_of(model.calls[0])

    await chat.ask("remove 3 and add Security after 1", "2. Security\n3. Hours")
    await chat.ask(dict(first.actions)["Approve"], "has changed since")
    await chat.ask("how are you?", "Noted.")
    model.will_say(planned("Purpose", "Security", "Hours and expenses"))
    shown = await chat.ask("merge 3 and 4", "3. Hours and expenses")
    await chat.ask(shown.text.replace("Security — Says so.", "Data — Use the VPN."), "2. Data")
    assert await stored(bot) == []

    await chat.press("Approve")
    await chat.press("Approve")
    assert (await chat.sees("is created")).buttons == ["Draft everything", "Outline"]
    await chat.sees("No new document")
    assert (
        await exported(chat)
        == b"# Remote Work\n\n## 1. Purpose\n\n## 2. Data\n\n## 3. Hours and expenses\n\n"
    )
    [(card, plan)] = await stored(bot)
    assert (card.rules.name, plan.unknown) == ("Policy", ("Effective date",))
    assert list(plan.points.values()) == ["Says so.", "Use the VPN.", "Says so."]


async def test_a_listed_outline_and_a_document_as_a_template_need_no_model(bot, messenger, model):
    chat = messenger.private(1, "ru")
    await chat.upload("наш.toml", 'tone = "Сухо и кратко"'.encode("cp1251"), f"/doc new {LAW}")
    await chat.sees("В задании не сказано")
    await chat.press("Пропустить")
    await chat.sees("Глава 2. Пасеки\nСтатья 3. Учёт пасек")
    await chat.ask("Да, утверждаю!", "создан и открыт")
    first = (await exported(chat)).decode()
    assert first.startswith(
        "# Закон «О пчеловодстве»\n\n## Глава 1. Общие положения\n\n### Статья 1. Предмет\n"
    )

    await chat.upload("задание.txt", "закон о рыбоводстве".encode(), "/doc new по образцу 1")
    await chat.sees("В задании не сказано")
    await chat.ask("пропустить", "Статья 1. Предмет — что регулирует закон")
    await chat.ask("/doc approve", "Закон о рыбоводстве создан")
    assert (await exported(chat)).decode().partition("\n")[2] == first.partition("\n")[2]
    assert [card.rules.tone for card, _ in await stored(bot)] == ["Сухо и кратко"] * 2
    assert model.calls == []


async def test_a_long_outline_is_planned_by_chapters_and_a_failed_one_is_the_templates(chat, model):
    numbers = count(1)

    def plan(call):
        wanted = call["format"]["properties"]["sections"]["maxItems"]
        return planned(*(f"Статья 9. Тема {next(numbers)}" for _ in range(wanted)), title="Закон об архивах")

    model.default = "I would rather not."
    await chat.ask("/doc new закон об архивах, 5 глав и 24 статьи", "does not say")
    failed = await chat.ask("/doc skip", "this is the template's")
    assert "Статья 12. Вступление в силу" in failed.text and "asks for 24 sections" in failed.text
    model.default, model.calls[:] = plan, []
    outline = (await chat.ask("/doc plan again", "24 sections:")).text
    assert "Глава 5. Тема 5\nСтатья 21. Тема 26" in outline
    assert len(model.calls) == 6

    model.hold()
    await chat.say("/doc plan again")
    await eventually(lambda: len(model.calls) == 7)
    await chat.ask("/stop", "this is the template's")


async def test_only_the_askers_fresh_words_are_an_answer(bot, messenger, model):
    await bot.restart(allow="*")
    asker, other = messenger.group(7, 1), messenger.group(7, 2)
    await asker.ask("/doc new contract", "Who are the parties")
    await other.ask("Acme and Globex", "Noted.")
    await other.ask("/doc cancel", "No new document of yours")
    bot.now += timedelta(days=1)
    await asker.say("Acme and Globex")
    await eventually(lambda: len(model.calls) == 2)
    assert "format" not in model.calls[1]
    await asker.ask("/doc skip", "12. Governing law and disputes")
    await asker.ask("cancel", "Nothing was created")
    await asker.ask("/doc list", "No document is open")


async def test_draft_everything_is_no_answer_but_approves_an_outline(bot, chat, model):
    await chat.ask("/doc new a policy with the sections: aim, scope, rules", "does not say")
    await chat.say("draft everything")
    await bot.idle()
    assert await stored(bot) == []
    await chat.ask("skip", "3. Rules")
    await chat.ask("don't approve", "Nothing is created until")
    await chat.ask("draft everything", "is created and open")
    assert [card.title for card, _ in await stored(bot)] == ["Policy"]
