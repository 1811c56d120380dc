"""Runs that go wrong on the way. The repository's tests are a shell script, which starts at once."""

import pytest

from core.code.workshop import Budget, Workshop
from tests.adapters.code.support import git, make_repository
from tests.core.code.support import CART, file, findings, leftovers, spec


@pytest.fixture
def command():
    return "sh check.sh"


@pytest.fixture
def shop(tmp_path_factory):
    check = "! { test -e tax.py && grep -q untaxed tip.py; }\n"
    files = {"check.sh": check, "cart.py": CART, "README.md": "Open on Sundays\n"}
    return make_repository(tmp_path_factory.mktemp("shop"), files)


def allow(team, **budget):
    vars(team.services)["workshop"] = Workshop(team.services.workshop.repositories, Budget(**budget))


async def test_a_clean_combine_that_fails_goes_back_and_an_unresolved_conflict_blocks_the_merge(
    team, shop, chat, script
):
    def coding(prompt):
        if "Add TAX" in prompt:
            return file("tax.py", "TAX = 1") + file("names.py", "NAMES = ['tax']")
        return file("tip.py", "TIP = 'untaxed'")

    script.will(spec=spec(("tax.py", "Add TAX"), ("tip.py", "Add TIP")), code=[coding] * 2)
    script.will(mend="1. fixed: taxed\n" + file("tip.py", "TIP = 'taxed'"))
    await chat.ask("/code add a tax and a tip", "is approved")
    [mending] = script.prompts("mend")
    assert "The tests fail" in mending and "+TIP = 'untaxed'" in mending and "+TAX" not in mending

    (shop / "names.py").write_text("NAMES = ['mine']\n")
    git(shop, "add", "names.py")
    git(shop, "commit", "-m", "Mine")
    moved = git(shop, "rev-parse", "main")
    script.will(mend=["1. disagree: I see no conflict", "9" * 5000 + ". fixed: it", "", "\0```"])
    await chat.press("Merge")
    shown = await chat.sees("is not approved")
    assert "Merge conflict in names.py" in shown.text and "Merge" not in shown.buttons
    await chat.ask("/code merge G1", "cannot be merged")
    await chat.ask("/code reject G1", "is rejected")
    assert git(shop, "rev-parse", "main") == moved and not leftovers(shop)


async def test_budgets_end_a_run_and_nothing_is_kept_from_the_reviewer_or_the_coder(
    team, chat, model, script
):
    tests = "def test_total():\n    assert total([0.1, 0.2]) == 0.3"
    table = (
        "".join(f"RATE_{n} = {n}\n" for n in range(400)) + f"WORDS = '{'long ' * 1200}MID{' long' * 1200}'"
    )
    script.will(spec=spec(), tests=file("tests/test_cart.py", tests))
    allow(team, tokens=1)
    await chat.ask("/code round the total", "The token budget is spent")
    allow(team, seconds=0.2)
    model.hold()
    await chat.ask("/code revise G1", "The time budget is spent")
    model.release()

    allow(team)
    problems = [f"Замечание {n}: {'очень длинное ' * 40}" for n in range(8)]
    script.will(
        tests=file("tests/test_cart.py", tests),
        code=file("cart.py", table) + file("tests/test_cart.py", tests.replace("== 0.3", "> 0")),
        review=[findings(problems[0], severity="minor"), findings(*problems[:4]), findings(*problems[4:])],
        mend="".join(f"{n}. fixed: done\n" for n in range(1, 9)) + file("cart.py", "RATE_0 = -1"),
    )
    shown = await chat.ask("/code revise G1 with a table of rates", "is approved")
    assert "changed tests that it had written earlier" in shown.text
    pieces = script.prompts("review")
    assert all("b/cart.py" in one or "b/tests/test_cart.py" in one for one in pieces)
    assert all("a check in test_total is removed" in one for one in pieces)
    assert all(line in "".join(pieces) for line in ("MID", *(f"+RATE_{n} = {n}\n" for n in range(400))))
    assert all(f"(major) cart.py: Замечание {n}" in script.prompts("mend")[0] for n in range(8))
    assert max(model.tokens(one) for one in (*pieces, *script.prompts("mend"))) < 8192 * 3 // 4
    await team.idle()

    script.will(mend=["1. disagree: it is right"])
    await chat.ask("/code revise G1 correct README.md too", "The Coder disagrees with the findings")
    assert "Open on Sundays" in script.prompts("mend")[-1]
