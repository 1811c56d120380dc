"""A scripted team, on real repositories."""

import json
from collections import defaultdict, deque

from tests.adapters.code.support import git
from tests.harness import prompt_of

CART = "def total(prices):\n    return sum(prices)\n"
CART_TESTS = (
    "from cart import total\n\n\n"
    "def test_total():\n    assert total([1, 2]) == 3\n\n\n"
    "def test_empty():\n    assert total([]) == 0\n"
)
QUICK = "[pytest]\naddopts = --disable-plugin-autoload\n"
SHOP = {"pytest.ini": QUICK, "cart.py": CART, "tests/test_cart.py": CART_TESTS}
_ROLES = {
    "You are the Architect": "spec",
    "You are the Reviewer": "review",
    "Write the tests first": "tests",
    "First answer each finding": "mend",
    "what you have just changed": "answers",
    "You are the Coder": "code",
}


def spec(*parts, api="total(prices)", goal="Improve the cart"):
    shares = [{"files": [path], "work": work} for path, work in parts or [("cart.py", "all")]]
    lists = {"api": api.split("; "), "tests": ["an empty list"], "acceptance": ["old callers still work"]}
    return json.dumps({"goal": goal, **lists, "parts": shares})


def findings(*problems, severity="major", about="code"):
    found = [{"file": "cart.py", "problem": one, "about": about, "severity": severity} for one in problems]
    return json.dumps({"findings": found})


def file(path, text):
    return f"{path}\n```python\n{text}\n```\n"


def role_of(call):
    return next((role for words, role in _ROLES.items() if words in prompt_of(call)), "talk")


class Script:
    """Each role's answers in turn, or functions of the prompt. Unscripted, the Reviewer finds nothing."""

    def __init__(self, model):
        self._model, self._answers = model, defaultdict(deque)
        model.default = self._answer

    def will(self, **answers):
        for role, given in answers.items():
            self._answers[role].extend(given if isinstance(given, list) else [given])

    def prompts(self, role):
        return [prompt_of(call) for call in self._model.calls if role_of(call) == role]

    def _answer(self, call):
        role = role_of(call)
        answer = (
            self._answers[role].popleft()
            if self._answers[role]
            else findings()
            if role == "review"
            else "Noted."
        )
        return answer(prompt_of(call)) if callable(answer) else answer


def leftovers(path):
    """The team's branches and worktrees."""
    return (
        git(path, "branch", "--list", "chancery/*").split() + git(path, "worktree", "list").splitlines()[1:]
    )


async def record(bot, number=1):
    async with bot.services.store.reading() as records:
        return await records.code.get(number)
