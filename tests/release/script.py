"""The model's part. An answer depends on the prompt alone, so work can be taken up at any point."""

import asyncio
import json
import re

from tests.core.code.support import file, findings, role_of, spec
from tests.core.drafting.support import answers, objections, section_of
from tests.harness import prompt_of
from tests.meetings import secretary
from tests.standins.model import ModelServer

EMBEDDER, SECOND_MODEL = "nomic-embed-text", "second:latest"


class ScriptedModel(ModelServer):
    """It never answers a call for which one of `stalls` holds. Those are gathered in `stalled`."""

    def __init__(self, stalls=(), stalled=None):
        super().__init__()
        self.default, self._stalls, self._stalled = answer, stalls, stalled
        self.install(self.name, capabilities=["completion", "vision"])
        self.install(SECOND_MODEL)
        self.install(EMBEDDER, capabilities=["embedding"])

    async def _answer(self, request, body):
        for stall in self._stalls:
            if stall(body):
                self._stalled.add(stall)
                await asyncio.Future()
        return await super()._answer(request, body)


def fields_of(call):
    return call.get("format", {}).get("properties", {})


def last_of(call):
    return call["messages"][-1]["content"]


def answer(call):
    if role_of(call) != "talk":
        return _CODE[role_of(call)]
    for field, respond in _FORMS.items():
        if field in fields_of(call):
            found = respond(call)
            return found if isinstance(found, str) else json.dumps(found)
    if asked := re.findall(r"(?:Say|Скажи) «(.*?)»", last_of(call)):
        return asked[-1]
    if "Now write the report" in last_of(call):
        return "The court sits in March."
    if "Section: " in last_of(call) and "\n</text>" in last_of(call):
        return f"The rules on {section_of(call)[0].split()[-1].lower()} apply promptly."
    return "It comes to this: notice is due."


def _objections(call):
    text = section_of(call)[1]
    vague = [word for word in ("promptly", "своевременно") if word in text]
    return objections(*((word, "No date is set.", "major") for word in vague))


def _move(call):
    """A sub-agent looks, files if it may, and ends. The heartbeat reads its source."""
    offered, prompt = fields_of(call)["tool"]["enum"], prompt_of(call)
    plan = {"docket.look": "is heard in", "docket.file": "is lodged", "read.docket.hearings": "about costs"}
    used = " ".join(one["content"] for one in call["messages"] if one["role"] == "assistant")
    left = [
        tool for tool, result in plan.items() if tool in offered and tool not in used and result not in prompt
    ]
    return {"reason": "it is needed", "tool": [*left, "finish"][0]}


def _facts(call):
    fact = {
        "subject": "Acme",
        "relation": "banks with",
        "object": "Northern",
        "fact": "Acme banks with Northern",
    }
    return {"facts": [fact] * (fact["fact"] in last_of(call)), "entities": []}


_CODE = {
    "spec": spec(api="total(prices)", goal="Round the total"),
    "code": file("cart.py", "def total(prices):\n    return round(sum(prices), 2)"),
    "mend": file("cart.py", "def total(prices):\n    return round(sum(prices), 3)"),
    "review": findings("Say why it is rounded", severity="minor"),
}
_FORMS = {
    "objections": _objections,
    "answers": lambda _: answers(("fixed", "It is firmer.", "promptly", "without delay")),
    "sections": lambda _: {
        "title": "Travel Policy",
        "sections": [{"title": one, "point": "Says so."} for one in ("Bookings", "Allowances", "Receipts")],
    },
    "decisions": secretary,
    "facts": _facts,
    "verdict": lambda _: {"verdict": "different"},
    "summary": lambda _: {"summary": "Acme is a client."},
    "tool": _move,
    "case": lambda _: {"case": "Case 17"},
    "paper": lambda call: {"paper": re.search(r"file (the \w+)", prompt_of(call))[1]},
}
