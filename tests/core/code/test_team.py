"""A scripted model drives real git, pytest and sandbox."""

import json

from sqlalchemy import select

from storage.tables.code import code_checkpoints
from tests.adapters.code.support import commit_files, git, make_repository
from tests.core.code.support import CART, CART_TESTS, SHOP, file, findings, leftovers, record, spec
from tests.harness import eventually

AVERAGE = "def average(prices):\n    return total(prices) / len(prices) if prices else 0"
AVERAGE_TESTS = "def test_average():\n    assert average([2, 4]) == 3\n    assert average([]) == 0"


async def checkpoints(bot):
    async with bot.services.store.engine.connect() as connection:
        return b"".join(await connection.scalars(select(code_checkpoints.c.value)))


async def test_a_change_is_approved_waits_through_a_restart_and_is_merged_once(
    team, shop, messenger, model, script
):
    member, owner, other = (messenger.group(7, user) for user in (2, 1, 3))
    start = git(shop, "rev-parse", "main")
    (shop / "notes.txt").write_text("mine")
    script.will(
        spec=spec(api="average(prices)"),
        tests=f"Here are some tests:\n```python\n{AVERAGE_TESTS}\n```",
        code="SECRET-REASONING\n" + file("cart.py", f"# ... existing code ...\n\n{AVERAGE}"),
    )
    model.will_fail(503)  # the graph's own retry covers it
    await member.ask("/code merge the prices into an average", "working on G1")
    shown = await member.sees("is approved")
    assert shown.buttons == ["Merge", "Revise", "Reject"]
    assert "+def average(prices):" in shown.text and "3 passed, 0 failed" in shown.text
    assert "The job waits" not in member.transcript
    [review] = script.prompts("review")
    assert "+def average" in review and "old callers still work" in review and "3 passed" in review
    assert "SECRET-REASONING" not in review
    stored = await checkpoints(team)
    assert (await record(team)).commit.encode() in stored and b"len(prices)" not in stored
    assert git(shop, "rev-parse", "main") == start

    await team.restart()
    await member.ask("/jobs", "No job is running")
    await member.press("Merge")
    await member.sees("Only an owner may merge")
    await other.ask("/code reject G1", "who asked for it")
    await messenger.private(3).ask("/code show G1", "There is no run G1")
    await owner.ask("/code merge G1 0000000", "not the version")
    await owner.press("Merge")
    await owner.press("Merge")
    await owner.sees("is merged into main")
    await team.idle()
    assert sum("is merged into" in one.text for one in owner.messages) == 1
    await owner.ask("/code merge G1", "already merged")
    run = await record(team)
    assert git(shop, "rev-parse", "main") == run.commit
    assert git(shop, "log", "--format=%s").splitlines() == [
        "Improve the cart",
        "Test: Improve the cart",
        "Start",
    ]
    assert (shop / "cart.py").read_text() == f"{CART}\n\n{AVERAGE}\n"
    assert (shop / "notes.txt").read_text() == "mine"
    assert not leftovers(shop) and not await checkpoints(team)
    assert {agent: one.calls for agent, one in run.usage.items()} == {
        "architect": 1,
        "coder": 2,
        "reviewer": 1,
    }
    assert run.usage["reviewer"].answer_tokens == model.tokens(findings())
    assert run.rounds == 1 and run.seconds > 0


async def test_findings_are_answered_a_person_revises_and_a_moved_branch_is_shown_again(
    team, shop, chat, model, script
):
    def held(answer):
        return lambda _: model.hold() or answer

    rounded = file("cart.py", "def total(prices):\n    return round(sum(prices), 2)")
    script.will(
        spec=spec(),
        code="FIRST-THOUGHTS\n" + file("cart.py", "def total(prices):\n    return round(sum(prices))"),
        review=[findings("Cents are lost", "Use a loop")],
        mend=[
            held("Cut off by the restart"),
            f"1. fixed: two digits\n2. disagree: sum is clearer\n{rounded}",
        ],
    )
    await chat.say("/code round the total")
    await eventually(lambda: script.prompts("mend"))
    await chat.ask("/jobs", "The Coder is answering the findings")
    await team.stop()
    model.release()
    await team.start()
    shown = await chat.sees("is approved")
    assert "Fixed: two digits" in shown.text and "The Coder disagrees: sum is clearer" in shown.text
    assert [len(script.prompts(role)) for role in ("spec", "code", "mend", "review")] == [1, 1, 2, 2]
    mending = script.prompts("mend")[-1]
    assert "+    return round(sum(prices))" in mending and "1. (major) cart.py: Cents are lost" in mending
    assert "FIRST-THOUGHTS" not in mending and "sum is clearer" not in script.prompts("review")[-1]

    await chat.press("Revise")
    await chat.sees("Say what to change")
    script.will(
        mend="<<<<<<< SEARCH\ndef total( prices ):\n=======\n"
        "def total(prices):\n    '''In euros.'''\n>>>>>>> REPLACE",
        answers=json.dumps({"answers": [{"verdict": "fixed", "reason": "documented"}]}),
    )
    await chat.say("/code revise name the currency")
    assert "Fixed: documented" in (await chat.sees("is approved")).text
    await chat.ask(dict(shown.actions)["Merge"].partition(" @")[0], "not the version")

    moved = commit_files(shop, {"README.md": "A shop\n"})
    await chat.press("Merge")
    again = await chat.sees("main has moved")
    assert "README" not in again.text and git(shop, "rev-parse", "main") == moved
    (shop / "cart.py").write_text("# unsaved work\n")
    await chat.press("Merge")
    await chat.sees(lambda one: "is approved" in one.text and str(shop) in one.text)
    assert (shop / "cart.py").read_text() == "# unsaved work\n"
    git(shop, "checkout", "cart.py")
    await chat.ask("/code merge", "is merged")
    assert "In euros" in git(shop, "show", "main:cart.py") and git(shop, "show", "main:README.md")
    assert (await record(team)).rounds == 3


async def test_red_tests_escalate_whatever_the_reviewer_says_and_weakened_ones_are_flagged(
    team, shop, messenger, script
):
    chat, start = messenger.private(1, "ru"), git(shop, "rev-parse", "main")
    script.will(
        spec=spec(),
        code=file("cart.py", "def total(prices):\n    return sum(prices) or None"),
        mend=["1. disagree: the test is wrong", file("../outside.py", "x = 1"), "Готово!"],
    )
    await chat.say("/code пустая корзина ничего не стоит")
    shown = await chat.sees("не одобрена")
    assert shown.buttons == ["Доработать", "Отклонить"]
    for part in (
        "После 3 кругов",
        "test_empty",
        "assert None == 0",
        "an empty list",
        "+    return sum",
        "Кругов: 3",
    ):
        assert part in shown.text
    assert "assert None == 0" in script.prompts("mend")[0]
    await chat.ask("/code merge G1", "влить нельзя")

    skipping = "import pytest\n\n@pytest.mark.skip\ndef test_empty():\n    assert total([]) == 0"
    script.will(
        mend=[
            "1. fixed: skipped\n" + file("tests/test_cart.py", skipping),
            "1. disagree: не нужен\n2. disagree: да",
        ]
    )
    await chat.press("Доработать")
    shown = await chat.sees("не одобрена")
    assert "тест пропускается" in shown.text and "Программист не согласен: не нужен" in shown.text
    assert "a test is skipped" not in shown.text and "Влить" in shown.buttons
    await chat.press("Отклонить")
    await chat.sees("отклонена")
    assert git(shop, "rev-parse", "main") == start and not leftovers(shop)
    assert (shop / "tests/test_cart.py").read_text() == CART_TESTS and not (
        shop.parent / "outside.py"
    ).exists()
    figures = (await chat.ask("/code stats", "Работ над кодом: 1")).text
    assert (
        "1 из 1 (100%)" in figures and "к коду (Программист)" in figures and "пока ничего не влито" in figures
    )


async def test_parallel_coders_merge_one_by_one_and_a_conflict_goes_back_to_its_coder(
    team, shop, chat, model, script
):
    def coding(prompt):
        name = "tax" if "Change tax.py" in prompt else "tip"
        return file(f"{name}.py", f"def {name}(price):\n    return price // 10") + file(
            "names.py", f"NAMES = ['{name}']"
        )

    def testing(prompt):
        name = "tax" if "concerns tax.py" in prompt else "tip"
        return file("", f"from your_module import {name}\n\ndef test_{name}():\n    assert {name}(50) == 5")

    def designing(_):
        model.delay = 0.01
        return spec(("tax.py", "Add tax()"), ("tip.py", "Add tip()"), api="tax(price); tip(price)")

    script.will(
        spec=designing,
        tests=[testing] * 2,
        code=[coding] * 2,
        mend="1. fixed: both are kept\n" + file("names.py", "NAMES = ['tax', 'tip']"),
    )
    await chat.say("/code add a tax and a tip")
    shown = await chat.sees("is approved", timeout=60)
    assert "4 passed" in shown.text
    assert len(git(shop, "worktree", "list").splitlines()) == 4
    [mending] = script.prompts("mend")
    assert "Merge conflict in names.py" in mending and "<<<<<<<" in mending and "+def tip" in mending
    assert "+def tax" not in mending
    await chat.press("Merge")
    await chat.sees("is merged")
    assert (shop / "names.py").read_text() == "NAMES = ['tax', 'tip']\n"
    assert (shop / "tax.py").exists() and (shop / "tip.py").exists() and not leftovers(shop)


async def test_a_repository_is_chosen_a_run_stops_and_goes_on_and_a_budget_ends_it(
    bot, shop, chat, model, script, monkeypatch, tmp_path_factory
):
    await chat.ask("/code anything", "No repository is registered")
    crowd = {f"plugins/module_{n}.py": f"def handler_{n}(event):\n    return {n}\n" for n in range(150)}
    filler = "".join(f"\n\ndef helper_{n}(value):\n    return value + {n}\n" for n in range(600))
    big = make_repository(tmp_path_factory.mktemp("big"), SHOP | crowd | {"cart.py": filler + CART})
    monkeypatch.setenv("CHANCERY_REPOS", f"shop={shop},big={big}")
    monkeypatch.setenv("CHANCERY_REPO_TESTS", "big=true")
    await bot.restart(code_money=0.001, prices={f"ollama:{model.name}": (1.0, 2.0)})
    await chat.ask("/code reject negatives", "Did you mean /code reject?")
    await chat.ask("/code stat", "Did you mean /code stats?")
    await chat.ask("/code shop:", "Say in words")
    await chat.ask("/code " + "long " * 700, "too long")
    assert (await chat.ask("/code round the total", "Which repository")).buttons == ["shop", "big"]
    script.will(spec=[lambda _: model.hold() or "{}", spec()])
    await chat.press("big")
    await eventually(lambda: model.calls)
    await chat.ask("/code merge G1", "is being worked on")
    await chat.ask("/stop", "has stopped, and its work is kept")
    model.release()
    await chat.ask("/code list", "round the total — stopped")
    await chat.press("Continue")
    shown = await chat.sees("The money budget is spent")
    assert "Merge" not in shown.buttons and not script.prompts("code")

    script.will(code=file("cart.py", "def total(prices):\n    return round(sum(prices), 2)"))
    await chat.ask("/code revise G1 go on", "goes back")
    assert "+    return round" in (await chat.sees("The money budget is spent")).text
    assert not script.prompts("review")
    for prompt in (script.prompts("spec")[-1], *script.prompts("code")):
        assert CART.strip() in prompt and model.tokens(prompt) < 6000
    run = await record(bot)
    assert git(big, "diff", "--shortstat", run.base, run.commit).endswith("1 insertion(+), 1 deletion(-)")
    assert round(run.cost * 1e6) == sum(
        one.prompt_tokens + 2 * one.answer_tokens for one in run.usage.values()
    )
    await chat.ask("/code merge G1", "is merged")
    await chat.ask(
        "/code stats", f"Cost per success (a merged change): {run.cost:.4f}, {run.tokens:,} tokens"
    )
