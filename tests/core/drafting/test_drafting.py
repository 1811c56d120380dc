import pytest

from tests.core.drafting.support import around_section, edits, objections, section_of, task_of
from tests.harness import LEASE, exported, on_both_databases, on_both_messengers, prompt_of

OLD_RENT = LEASE.decode().splitlines()[10].encode()
NEW_RENT = "The Tenant must pay the rent monthly, by the fifth day."


@on_both_messengers
@on_both_databases
async def test_a_section_is_drafted_reviewed_saved_and_exported(bot, lease, model):
    await lease.ask("/outline", "Article 2. Rent")
    model.will_say(NEW_RENT, objections(("pay the rent", "It names no account.", "major")))
    await lease.ask("/draft 2 make it shorter", "Proposal P1")
    review = await lease.ask("/review", "names no account")
    assert "P1" in review.text
    drafting, reviewing = map(prompt_of, model.calls)
    assert OLD_RENT.decode() in drafting
    assert NEW_RENT in reviewing
    assert "make it shorter" not in reviewing
    assert await exported(lease) == LEASE
    await bot.restart()
    assert "Article 2. Rent" in (await lease.ask("/save", "Saved P1")).text
    assert await exported(lease) == LEASE.replace(OLD_RENT, NEW_RENT.encode())


@on_both_messengers
async def test_revising_twice_and_pressing_save_twice_makes_one_version(bot, lease, model):
    model.will_say("First wording.", "Second wording.")
    await lease.ask("/draft 2 shorter", "P1")
    await lease.ask("/draft 2 shorter still", "P2")
    assert "First wording." in prompt_of(model.calls[-1])
    await lease.press("Save")
    await lease.sees("version 2")
    await lease.press("Save")
    await lease.sees("already saved")
    await lease.ask("/save P1", "replaced by a later draft")
    assert await exported(lease) == LEASE.replace(OLD_RENT, b"Second wording.")


async def test_a_clause_is_drafted_alone(lease, model):
    model.will_say("Either party may end this lease on 60 days' notice.")
    proposal = await lease.ask("/draft 3(a) make it 60 days", "P1")
    assert ("strikethrough", "30") in proposal.styled
    await lease.ask("/save", "Saved")
    assert await exported(lease) == LEASE.replace(b"30 days", b"60 days")


async def test_colleagues_save_their_own_drafts_and_cannot_overwrite_each_other(bot, messenger, model):
    await bot.restart(allow="*")
    first, second = messenger.group(4, 1), messenger.group(4, 2)
    await first.upload("lease.md", LEASE, "/import")
    model.will_say("Mine.", "Theirs.", "Locker 15 is let.")
    await first.ask("/draft 2 rewrite", "P1")
    await second.ask("/draft 2 rewrite", "P2")
    await second.ask("/draft 1 rewrite", "P3")
    await first.ask("/save", "Saved P1")
    await second.ask("/save 2", "P2 cannot be saved")
    await second.ask("/save", "Saved P3")
    text = await exported(first)
    assert b"Mine." in text and b"Locker 15" in text and b"Theirs." not in text


async def test_another_chat_reaches_neither_the_document_nor_its_proposal(bot, lease, messenger, model):
    model.will_say(NEW_RENT)
    await lease.ask("/draft 2 shorter", "P1")
    elsewhere = messenger.group(4, 1)
    await elsewhere.ask("/save P1", "no such proposal")
    await elsewhere.ask("/review P1", "no such proposal")
    await elsewhere.ask("/doc open 1", "does not name")
    await elsewhere.ask("/doc undelete 1", "does not name")


async def test_a_text_that_comes_back_unchanged_is_asked_for_once_more(lease, model):
    model.will_say(OLD_RENT.decode(), OLD_RENT.decode(), OLD_RENT.decode(), NEW_RENT)
    await lease.ask("/draft 2 shorter", "returned the text unchanged")
    await lease.ask("/draft 2 shorter", "P1")
    assert len(model.calls) == 4


async def test_a_discarded_draft_changes_nothing(lease, model):
    model.will_say(NEW_RENT)
    await lease.ask("/draft 2 shorter", "P1")
    await lease.ask("/discard", "Discarded P1")
    await lease.ask("/save", "no such proposal")
    assert await exported(lease) == LEASE


@pytest.mark.parametrize(
    "answer",
    [
        f"Sure! Here is the shorter version:\n\n{NEW_RENT}\n\nLet me know if you need more.",
        f"<think>Shorter, then.</think>\n## Article 2. Rent\n\n{NEW_RENT}\n\n## Article 3. Notice\n\nNone.",
        f"```markdown\n{NEW_RENT}\n```\nI removed the account.",
        f"<text>\n{NEW_RENT}\n</text>",
        f'"{NEW_RENT}"',
    ],
)
async def test_only_the_wording_of_an_answer_enters_the_text(lease, model, answer):
    model.will_say(answer)
    await lease.ask("/draft 2 shorter", "P1")
    await lease.ask("/save", "Saved")
    assert await exported(lease) == LEASE.replace(OLD_RENT, NEW_RENT.encode())


@pytest.mark.parametrize(
    "answer",
    [
        "Pay with this reference:\n\n```\nRENT-14\n```\n\nPay monthly.",
        "The Tenant declares:\nI have inspected the locker.\nI have received two keys.",
        "Ниже перечислены обязанности:\nплатить вовремя.\nЯ ознакомлен с условиями.",
    ],
)
async def test_wording_that_only_looks_like_a_remark_stays(lease, model, answer):
    model.will_say(answer)
    await lease.ask("/draft 2 rewrite", "P1")
    await lease.ask("/save", "Saved")
    assert await exported(lease) == LEASE.replace(OLD_RENT, answer.encode())


@pytest.mark.parametrize(("language", "button"), [("en", "Open the sample"), ("ru", "Открыть образец")])
async def test_a_newcomer_drafts_on_the_sample(bot, messenger, model, language, button):
    chat = messenger.private(1, language)
    await chat.ask("/draft 2 shorter", "/doc sample")
    await chat.press(button)
    await chat.sees("/draft 2")
    await chat.ask("/draft 2 shorter", "P1")
    assert {"en": "in English", "ru": "in Russian"}[language] in prompt_of(model.calls[0])


async def test_mistakes_get_a_plain_answer_and_no_model_call(lease, model):
    await lease.ask("/draft", "Name the section")
    await lease.ask("/draft 2", "say what to do")
    await lease.ask("/draft 99 shorter", "no section “99”")
    await lease.ask("/review", "no draft waiting")
    await lease.ask("/drfat 2 shorter", "Did you mean /draft?")
    assert not model.calls


async def test_a_section_too_long_for_the_window_is_worked_in_parts(chat, model):
    clauses = "".join(f"{n}. {'Оператор обязан хранить данные. ' * 30}Метка {n}.\n\n" for n in range(1, 21))
    law = f"Статья 1. Срок\n\n{clauses}Статья 2. Конец\n\nВсё.\n"
    await chat.upload("law.txt", law.encode(), "/import")

    def answer(call):
        has_it = "Метка 17." in section_of(call)[1]
        if task_of(call) == "edits":
            return edits(*[("Метка 17", "Пометка 17")] * has_it)
        return objections(*[("Пометка 17", "Неясно.", "minor")] * ("Пометка" in section_of(call)[1]))

    model.default = answer
    await chat.ask("/draft 1 назови семнадцатую метку пометкой", "P1")
    assert "\n\n".join(section_of(call)[1] for call in model.calls) == clauses.strip()
    assert len(model.calls) > 3
    await chat.ask("/review", "Неясно")
    assert max(map(around_section, model.calls)) <= 8000
    await chat.ask("/save", "Saved")
    assert (await exported(chat)).decode() == law.replace("Метка 17", "Пометка 17")


async def test_an_empty_section_is_written_without_disturbing_the_next(chat, model):
    await chat.upload("plan.md", b"# Plan\n\n### 1. Scope\n### 2. Terms\n\n### 3. End", "/import")
    for number in "123":
        await chat.ask(f"/draft {number}", "Proposal")
        await chat.ask("/save", "Saved")
    expected = "# Plan\n\n### 1. Scope\n\nNoted.\n\n### 2. Terms\n\nNoted.\n\n### 3. End\n\nNoted.\n"
    assert (await exported(chat)).decode() == expected
