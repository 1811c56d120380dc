from tests.core.team.support import without_child_processes
from tests.harness import eventually, exported, on_both_databases, on_both_messengers, prompt_of


def said(call):
    return [message["content"] for message in call["messages"][1:]]


@on_both_messengers
@on_both_databases
async def test_an_edit_starts_a_branch_and_the_old_one_can_be_opened(bot, chat, model, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await chat.ask("hello", "Noted.")
    delivery = await chat.say("term is 30 days")
    await chat.sees("Noted.")
    await chat.edit(delivery, "term is 30 days")
    await chat.edit(delivery, "term is 60 days")
    await chat.sees("your edited message")
    await chat.ask("thanks", "Noted.")
    assert len(model.calls) == 4
    assert said(model.calls[-1]) == ["hello", "Noted.", "term is 60 days", "Noted.", "thanks"]
    listed = await chat.ask("/branches", "current")
    assert listed.text.splitlines()[:2] == [
        "1. “hello”, 4 messages",
        "2. “term is 60 days”, 4 messages — current",
    ]
    await chat.press("1")
    await chat.sees("on branch 1")
    await chat.ask("thanks", "Noted.")
    assert said(model.calls[-1]) == ["hello", "Noted.", "term is 30 days", "Noted.", "thanks"]
    await chat.ask("/branches 9", "no branch")


async def test_an_edit_ends_the_answer_to_the_first_wording(bot, chat, model):
    model.hold()
    delivery = await chat.say("term is 30 days")
    await eventually(lambda: model.calls)
    await chat.edit(delivery, "term is 60 days")
    await eventually(lambda: len(model.calls) == 2)
    model.release()
    await bot.idle()
    assert said(model.calls[-1]) == ["term is 60 days"]
    assert len(chat.messages) == 1


async def test_an_edit_mends_a_typo_but_changes_no_document(lease):
    typo = await lease.say("/outlin")
    await lease.sees("Did you mean /outline")
    await lease.edit(typo, "/outline")
    await lease.sees("Article 2. Rent")
    await lease.ask("/set 2 Rent is due weekly.", "P1")
    await lease.ask("/set 3 Nobody may enter.", "P2")
    for first, second in (("/save", "/save all"), ("/help", "save it")):
        delivery = await lease.say(first)
        await lease.edit(delivery, second)
        await lease.sees("edited message")
    text = (await exported(lease)).decode()
    assert "Nobody may enter." in text and "weekly" not in text


async def test_a_reply_is_context_and_says_which_proposal_or_section_is_meant(lease, model):
    model.will_say("A pledge secures a debt.")
    answer = await lease.ask("what is your name?", "pledge")
    await lease.reply(answer, "hello", quote="secures a debt")
    await lease.sees("Noted.")
    assert said(model.calls[-1])[-1] == "> secures a debt\n\nhello"
    rent = await lease.ask("/show 2", "fifth day")
    first = await lease.ask("/set 1 The Tenant takes the unit.", "P1")
    await lease.ask("/set 3 Nobody may enter.", "P2")
    await lease.reply(first, "save it")
    await lease.sees("Saved P1")
    await lease.reply(first, "/save")
    await lease.sees("already")
    for quote in (None, "fifth day of"):
        await lease.ask("/show 3", "P2")
        await lease.reply(rent, "make it shorter", quote=quote)
        assert "Article 2. Rent" in (await lease.sees("Proposal")).text
        assert "fifth day" in prompt_of(model.calls[-1]).rpartition("<text>")[2]
        await lease.ask("/discard", "iscarded")


async def test_a_reply_never_falls_on_another_proposal_or_document(lease):
    rent = await lease.ask("/show 2", "fifth day")
    first = await lease.ask("/set 1 The Tenant takes the unit.", "P1")
    await lease.ask("/set 3 Nobody may enter.", "P2")
    await lease.reply(rent, "/save")
    await lease.sees(lambda message: "Proposals" in " ".join(message.buttons))
    await lease.reply(first, "save it", quote="takes the")
    await lease.sees("Saved P1")
    await lease.ask("/doc sample", "is imported")
    await lease.ask("/show 1", "Purpose")
    await lease.reply(rent, "make it shorter")
    await lease.sees("is not in Remote Work Policy")


async def test_an_edit_answers_no_later_question_and_builds_on_no_retracted_wish(lease):
    old = await lease.say("hello")
    request = await lease.say("/draft 2 shorter")
    await lease.sees("P1")
    await lease.edit(request, "/draft 2 longer")
    await lease.sees("already written")
    for opening, question, words in (("/revise P1", "What should", "hello!"), ("/doc new", "brief", "hi")):
        await lease.ask(
            opening, lambda message, question=question: question in message.text or message.buttons
        )
        await lease.edit(old, words)
        await lease.sees("your edited message")


async def test_a_very_long_argument_fits_a_phrase(lease):
    await lease.ask("/doc rename " + "word " * 600, "word word")
    assert "could not" not in lease.transcript
