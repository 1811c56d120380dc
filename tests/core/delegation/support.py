"""A scripted sub-agent, and tools that note how they were called."""

import json
from collections import deque

from core.connectors.toolbox import Effect, Tool
from core.texts import Refusal


class Script:
    """Moves are `(tool, arguments)`. When none is left it finishes, and writes `report`."""

    def __init__(self, model):
        self.moves, self.report, self._arguments = deque(), "All is **well**.", None
        model.default = self.answer

    def will(self, *moves):
        self.moves.extend(moves)

    def answer(self, call):
        if not (schema := call.get("format")):
            return self.report if "Now write the report" in call["messages"][-1]["content"] else "Noted."
        if "reason" not in schema["properties"]:
            return json.dumps(self._arguments)
        tool, self._arguments = self.moves.popleft() if self.moves else ("finish", None)
        return json.dumps({"reason": "it is needed", "tool": tool})


class Kit:
    """`lib.look` is open to members and `lib.inbox` is not; `mail.send` writes; `net.get` asks outside."""

    def __init__(self):
        self.used, self.gate = [], None
        self.results = {"lib.look": "The rate is 7%.", "lib.inbox": "Salary: 9000", "mail.send": "Sent."}
        self.tools = {
            tool.name: tool
            for tool in (
                self.tool("lib.look", "words", effect=Effect.READS),
                self.tool("lib.inbox", effect=Effect.READS, private=True),
                self.tool("mail.send", "to", "body", effect=Effect.WRITES),
                self.tool("net.get", "url", effect=Effect.ASKS),
                self.tool("net.search", "query", effect=Effect.ASKS),
            )
        }

    def tool(self, name, *fields, effect=Effect.READS, private=False, about="Does a thing"):
        async def run(arguments):
            self.used.append((name, dict(arguments)))
            if self.gate:
                await self.gate.wait()
            if isinstance(result := self.results.get(name, "Nothing."), Refusal | RuntimeError):
                raise result
            return result

        properties = {field: {"type": "string"} for field in fields}
        schema = {"type": "object", "properties": properties, "required": list(fields)}
        return Tool(name, about, schema, run, effect, private, frozenset({"researcher"}))

    def give(self, bot):
        bot.services.toolbox.tools.update(self.tools)

    def uses(self, name):
        return [arguments for used, arguments in self.used if used == name]


def look(words="rate"):
    return "lib.look", {"words": words}


def send(to="boss@example.org", body="Hello"):
    return "mail.send", {"to": to, "body": body}


def has_buttons(label):
    return lambda message: f"Action {label}" in message.text and "Approve" in message.buttons
