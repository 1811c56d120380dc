import re
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from core.conversation.prompt import prompts
from core.replies import File
from core.texts import Phrase
from core.workflows import definition
from core.workflows.catalog import STEPS
from core.workflows.steps import StepKind, StepKinds, Takes
from tests.core.team.support import admit, answer
from tests.harness import LEASE, environment, eventually, prompt_of, running


def asked(call):
    return call["messages"][-1]["content"]


async def test_a_prompt_that_reads_like_a_command_is_retried_as_the_prompt_it_is(bot, chat, model):
    for name, prompt in (("quick", "/no_think Be brief:"), ("gloss", "/explain means what, in")):
        await answer(bot, chat, f"/command add {name} {prompt}")
        await answer(bot, chat, f"/{name} this text")
        model.will_say(f"Another {name}.")
        assert f"Another {name}." in await answer(bot, chat, "/retry")
        assert asked(model.calls[-1]) == asked(model.calls[-2])
        assert asked(model.calls[-1]).strip() == f"{prompt}\n\nthis text"


async def test_a_prompt_becomes_a_command_of_its_chat(bot, messenger, model):
    await admit(bot, 2, 3)
    owner, author, other = (messenger.group(7, number) for number in (1, 2, 3))
    elsewhere = messenger.private(3, "ru")
    other.language = "en"
    messenger.fail("setMyCommands", 429, retry_after=1)
    model.hold(after=1)
    model.will_say("One two three.")
    await author.say("/command add Formal Put this formally:")
    await author.say("/formal hi {input}", addressed=False)  # before the first has run
    await eventually(lambda: model.calls)
    await author.ask("/stop", "Stopped")
    model.release()
    assert asked(model.calls[0]) == "User 2: Put this formally:\n\nhi {input}"
    assert model.calls[0]["messages"][0]["content"] == prompts("system")
    await other.ask("/help", "/formal [TEXT] — Put this formally:")
    await other.ask("/fromal x", "Did you mean /formal")
    await eventually(lambda: "formal" in messenger.menu(owner) and "formal" in messenger.menu(owner, "ru"))
    assert "formal" not in messenger.menu() and "translate" in messenger.menu()

    for chat, text, said in (
        (elsewhere, "/formal hi", "do not know"),
        (elsewhere, "/command show formal", "No command called"),
        (other, "/command add formal Other", "already exists"),
        (other, "/command remove formal", "Only User 2"),
        (other, "/command add all mine Hello", "Only an owner"),
        (other, "/command add save Hello", "taken by a built-in"),
        (other, "/command add Краткий-обзор Hello", "kratkiy_obzor"),
        (other, "/command add empty", "Give a name and a prompt"),
        (author, "/command drop formal", "Nothing was changed"),
        (other, "/command remove translate", "ready-made"),
        (author, "/command edit formal Say “{input}” to {name}", "Put this formally:"),
        (other, "/formal", "Write a text after"),
        (owner, "/command add all brief Shorten", "for everyone"),
        (other, "/command edit brief Lengthen", "is for everyone"),
        (other, "/command add brief Trim", "takes the place"),
    ):
        assert said in await answer(bot, chat, text), text
    assert "/formal" not in await answer(bot, elsewhere, "/command list")
    await eventually(lambda: messenger.menu().get("brief") == "Shorten")

    async with bot.services.store.writing() as records:  # as if a release had since built it in
        [scope] = (await records.commands.headings()).keys() - {"*"}
        await records.commands.put(replace(await records.commands.get("formal", scope), name="check"))
    messenger.chat_menus.clear()
    await bot.restart()
    await eventually(lambda: messenger.menu(owner).get("brief") == "Trim")
    assert "a built-in command now has this name" in await answer(bot, author, "/command list")
    await author.ask("/command rename check greet", "is now /greet")
    await owner.migrate()
    await eventually(lambda: "greet" in messenger.menu(owner))
    await other.say("/greet /new", addressed=False)
    await elsewhere.say("/brief")
    await bot.idle()
    assert {asked(call) for call in model.calls[1:]} == {"User 3: Say “/new” to {name}", "Shorten"}

    for name in ("formal", "greet", "brief"):
        await owner.ask(f"/command remove {name}", "is removed")
    await eventually(lambda: messenger.chat_menus[owner.id] == {})

    async with bot.services.store.writing() as records:  # few enough, but too large as a whole
        brief = await records.commands.get("brief", "*")
        for n in range(30):
            await records.commands.put(replace(brief, name=f"check_{n}", about="Проверь договор " * 4))
    await owner.ask("/command remove all brief", "is removed")
    await eventually(lambda: all("check_29" in messenger.menu(owner, code) for code in ("en", "ru")))


async def test_steps_read_ask_keep_and_outlive_failures(bot, lease, model, monkeypatch):
    model.install("other:latest")
    steps = "read: {input}\nkeep: clause\nask: Find risks\nmodel: %s\nask: Mend {result} in {clause}"
    refused = await lease.say("/command add risks " + steps % "nonsense")
    await lease.sees("Step 4 (model)")
    await lease.edit(refused, "/command add risks " + steps % "ollama:other")
    await lease.sees("read → keep → ask → model → ask")
    await lease.ask("/risks 99", "Step 1 (read). The document has no section “99”")

    model.will_say("/new {clause}", "Pay later.")
    assert (await lease.ask("/risks 2 briefly", "Pay later.")).text.startswith("Article 2. Rent")
    first, second = model.calls
    assert asked(first).startswith("Find risks\n\nbriefly\n\nArticle 2. Rent") and "locker" not in asked(
        first
    )
    assert asked(second).startswith("Mend /new {clause} in Article 2. Rent")
    assert (first["model"], second["model"].partition(":")[0]) == (model.name, "other")
    await lease.ask("Good morning", "Noted.")
    assert "Pay later." in prompt_of(model.calls[-1]) and model.calls[-1]["model"] == model.name

    model.will_fail(400)
    await lease.ask("/explain 3", "Your request is kept")
    model.hold(after=1)
    model.default = "Alpha beta gamma."
    await lease.ask("/retry", "Alpha")
    await bot.restart()
    model.release()
    await bot.idle()
    assert lease.messages[-1].text == "Article 3. Notice\n\nAlpha beta gamma."
    model.hold(after=1)
    model.default = "Delta epsilon zeta."
    await lease.ask("/translate 3 days of rain will not stop the works here", "Delta")
    await lease.ask("/stop", "not finished")
    model.release()
    assert asked(model.calls[-1]).endswith("\n\n3 days of rain will not stop the works here")
    await bot.idle()
    await lease.reply(lease.messages[0], "/translate French")
    await bot.idle()
    assert "language: French." in asked(model.calls[-1]) and "is imported" in asked(model.calls[-1])
    model.will_say("Autrement.")
    await lease.press("Retry")
    await lease.sees("Autrement.")
    assert asked(model.calls[-1]) == asked(model.calls[-2])

    for words, read in (("1 and 3", "13"), ("3, 1, 2 briefly", "312"), ("All", "123")):
        await answer(bot, lease, f"/explain {words}")
        assert "".join(re.findall(r"Article (\d)\. ", asked(model.calls[-1]))) == read, words
    assert "no section “9”" in await answer(bot, lease, "/explain 1 and 9")
    assert "If you meant “Article 2" in await answer(bot, lease, "/explain 2 as you would to a child of six")
    await lease.say("/show 3")
    await bot.idle()
    for message, read in ((lease.messages[-1], "3"), (lease.messages[0], "123")):
        await lease.reply(message, "/obligations")
        await bot.idle()
        assert "".join(re.findall(r"Article (\d)\. ", asked(model.calls[-1]))) == read
    assert "“read:” is part of that prompt" in await answer(bot, lease, "/command add one read: 2; ask: Why?")

    async def draw(run, template):
        run.turn.say(file=File("picture.txt", run.fill(template).encode()))
        return "Drawn."

    kind = StepKind(("draw",), draw, Phrase("step-fill"), Takes.TEXT)
    monkeypatch.setattr(definition, "STEPS", StepKinds([*STEPS, kind]))
    await lease.say("/command add sign fill: No {input} | draw: {result}!")
    assert "No dogs!" in await answer(bot, lease, "/sign dogs")


async def test_a_long_document_is_read_whole_in_parts_or_refused(bot, messenger, model):
    await bot.restart(context_tokens=2048)
    chat = messenger.private(1, "ru")
    articles = [
        f"## Статья {n}. Срок\n\nУсловие №{n}: " + "сторона платит вовремя. " * 25 for n in range(1, 41)
    ]
    await chat.upload("law.md", "\n\n".join(articles).encode(), "/import")
    model.default = lambda body: "Ответ. " * 100
    reply = await answer(bot, chat, "/obligations")
    read = "".join(map(asked, model.calls))
    assert all(f"Условие №{n}:" in read for n in range(1, 41)) and read.count("вовремя") == 1000
    assert f"Всего частей: {len(model.calls)}." in reply and "Выпиши" in asked(model.calls[-1])
    model.calls.clear()
    assert "Выберите главу" in await answer(bot, chat, "/translate all")
    assert not model.calls
    model.characters_per_token = 1.2  # the parts turn out too long, and are cut again
    model.default = lambda body: " ".join(re.findall(r"№\d+", asked(body))) or "Ничего."
    await chat.upload("act.md", "\n\n".join(articles[:12]).encode(), "/import")
    reply = await answer(bot, chat, "/obligations")
    assert re.findall(r"№(\d+)", reply) == [str(n) for n in range(1, 13)]
    assert any(model.tokens(prompt_of(call)) > 2048 for call in model.calls)
    assert "No document is open" in await answer(bot, messenger.group(5, 1), "/lang en") + await answer(
        bot, messenger.group(5, 1), "/obligations"
    )


@pytest.mark.parametrize("messenger", ["slack"], indirect=True)
async def test_slack_knows_a_new_command_in_every_spelling(bot, messenger, model):
    channel, elsewhere = messenger.group(5, 1), messenger.group(6, 1)
    await channel.upload("lease.md", LEASE, "/import")
    await channel.say("/command add gist about: The gist | read: {input} | ask: Gist <of> it")
    await channel.say("!gist 1", addressed=False)
    await elsewhere.say("!gist 1", addressed=False)
    await bot.restart()
    await bot.idle()
    model.calls.clear()
    await channel.say("gist 2")
    await channel.say("/gist 3")
    await channel.slash("/chancery", "")
    picker = await channel.modal()
    assert (await picker.suggest("command", "gis"))[0] == "gist [N] [TEXT]"
    await picker.submit(command="gist", section="locker")
    await bot.idle()
    assert sorted(asked(call).split("Article ")[1][0] for call in model.calls) == ["1", "2", "3"]
    assert all(asked(call).startswith("Gist <of> it") for call in model.calls)
    assert "Article 1. Subject" in channel.transcript and not elsewhere.messages
    await elsewhere.ask("explain why the sky is blue", "Noted.")
    assert asked(model.calls[-1]).endswith(": explain why the sky is blue")


async def test_the_leader_s_menu_follows_a_change_made_by_a_worker(
    tmp_path, model, messenger, new_postgres_database
):
    settings = {"CHANCERY_DATABASE_URL": new_postgres_database(), "CHANCERY_RUN_WORKS": "off"}
    env, chat = environment(tmp_path / "home", model, messenger, **settings), messenger.private(1)
    async with AsyncExitStack() as processes:
        for command in ("run", "worker"):
            await processes.enter_async_context(running(env, command))
        await messenger.connected()
        await chat.say("/command add formal Put\0 formally:")
        await chat.ask("/formal hi", "Noted.")
        assert asked(model.calls[0]).endswith("formally:\n\nhi")
        await eventually(lambda: "formal" in messenger.menu(chat))
        await chat.ask("/command remove formal", "is removed")
        await eventually(lambda: "formal" not in messenger.menu(chat))
