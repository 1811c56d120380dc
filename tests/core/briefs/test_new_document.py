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
    await asker.ask("/doc plan", "Who are the parties")
    await asker.ask("go ahead", "12. Governing law and disputes")
    await asker.ask("cancel", "Nothing was created")
    await asker.ask("/doc list", "No document is open")


async def test_plain_words_lead_on_without_the_manual_or_a_model_that_keeps_to_the_schema(bot, chat, model):
    model.default = "Here is an outline:\n\n1. Aim — why\n2. Scope\n3. Rules\n\nI hope it helps."
    await chat.ask("/doc new a travel policy", "does not say")
    for words in ("yes", "save", "/approve", "/outline", "write section 1"):
        await chat.ask(words, "There is no outline yet")
    assert "1. Aim — why" in (await chat.ask("draft everything", "skipped the questions")).text
    await chat.ask("/doc answer 1. Acme", "Noted for the Lawyer: Organisation: Acme")
    await chat.ask("don't approve", "Nothing is created until")
    await chat.ask("write section 1", "Approve its outline first")
    model.default = "The employee must keep every receipt."
    await chat.ask("merge 1 and 2", "yours is unchanged")
    model.will_say('{"sections": ["1. Aim and scope", {"title": "Rules"}]}')
    await chat.ask("merge 1 and 2", "1. Aim and scope\n2. Rules")
    assert await stored(bot) == []
    model.hold()
    await chat.ask("ok, write it", "is created and open")
    await chat.sees("has started")
    [(card, plan)] = await stored(bot)
    assert (card.title, plan.facts) == ("Travel Policy", ("Organisation: Acme",))
    assert "Organisation" not in plan.unknown


async def test_a_waiting_outline_and_the_open_document_are_not_mistaken_for_each_other(bot, lease):
    await lease.ask("/set 1 A shed.", "P1")
    await lease.ask("/doc new a policy with the sections: aim, scope, rules", "does not say")
    await lease.ask("/outline", "Article 3. Notice")
    await lease.ask("/draft all", "skipped the questions")
    await lease.ask("/outline", "3. Rules")
    await lease.ask("/outline doc", "Article 3. Notice")
    await lease.ask("/save", "so nothing is saved")
    await lease.ask("/set 2 No rent.", "P2")
    await lease.ask("save", "Saved")
    await lease.ask("/discard P1", "P1")
    await lease.ask("/doc sample", "is imported")
    await lease.say("draft everything")
    await bot.idle()
    assert len(await stored(bot)) == 2
    await lease.ask("/doc plan", "3. Rules")
    await lease.ask("/approve", "Policy is created and open")
