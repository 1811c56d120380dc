import json
import re

from tests.harness import prompt_of


def edits(*pairs):
    return json.dumps({"edits": [{"old": old, "new": new} for old, new in pairs]})


def objections(*triples):
    return json.dumps(
        {"objections": [dict(zip(("quote", "problem", "severity"), t, strict=True)) for t in triples]}
    )


def answers(*rows):
    return json.dumps(
        {"answers": [dict(zip(("verdict", "reason", "old", "new"), row, strict=True)) for row in rows]}
    )


def task_of(call):
    """Which form the call asks for: its first field, or "prose"."""
    return next(iter(call.get("format", {}).get("properties", ["prose"])))


def section_of(call):
    """The heading and the text that the call is about."""
    return re.search(r"Section: (.*?)\n<text>\n(.*)\n</text>", call["messages"][-1]["content"], re.S).groups()


def around_section(call):
    return len(prompt_of(call)) - len(section_of(call)[1])


def outline(*titles):
    return ("# Plan\n\n" + "".join(f"## {n}. {title}\n\n" for n, title in enumerate(titles, 1))).encode()
