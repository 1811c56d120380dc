"""Modals and the Home tab: what Slack accepts, and what a person can do in them."""

import time

from tests.standins.slack_rules import Refusal, read_blocks, read_plain, require


class Views:
    def __init__(self, server):
        self.modals, self.homes = {}, {}  # by user
        self.trigger_seconds = 3
        self._server = server
        self._triggers = {}

    def trigger(self, user):
        self._triggers[trigger := str(self._server.next_id())] = (user, time.monotonic())
        return trigger

    def open(self, params):
        if params["trigger_id"] not in self._triggers:
            raise Refusal("exchanged_trigger_id")
        (user, issued), view = self._triggers.pop(params["trigger_id"]), params["view"]
        if time.monotonic() - issued > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        require(view["type"] == "modal" and len(view.get("private_metadata", "")) <= 3000)
        for name in "title", "submit", "close":
            read_plain(view[name], 24)
        for element in _inputs(view).values():
            require(element.get("max_length", 0) <= 3000 and element.get("options") != [])
            _check_options(
                element.get("options", []) + [element.get("initial_option")] * ("initial_option" in element)
            )
        return self._show(self.modals, user, view)

    def publish(self, params):
        require(params["view"]["type"] == "home")
        return self._show(self.homes, params["user_id"], params["view"])

    def _show(self, views, user, view):
        read_blocks(view["blocks"], 100)
        views[user] = view | {"id": f"V{self._server.next_id()}"}
        self._server.changes.announce()
        return {"view": views[user]}


class View:
    """As its person sees it."""

    def __init__(self, chat, view):
        self._chat, self._view, self._inputs = chat, view, _inputs(view)
        self.title = view.get("title", {}).get("text")
        self.text, _, actions = read_blocks(view["blocks"], 100)
        self.buttons = [label for label, _ in actions]

    async def press(self, label, nth=0):
        block, button = [
            (block, one)
            for block in self._view["blocks"]
            if block["type"] == "actions"
            for one in block["elements"]
            if one["text"]["text"] == label
        ][nth]
        action = button | {"block_id": block["block_id"], "action_ts": self._chat.server.next_ts()}
        container = {"type": "view", "view_id": self._view["id"]}
        await self._chat.interact(
            {"type": "block_actions", "container": container, "view": self._view, "actions": [action]}
        )

    async def suggest(self, field, typed=""):
        return [one["text"]["text"] for one in await self._options(field, typed)]

    async def submit(self, **answers):
        """For a menu, the answer is typed and the first option taken. Returns the errors by field."""
        values = {}
        for block in (block for block in self._view["blocks"] if block["type"] == "input"):
            element = block["element"]
            answer = answers.pop(name := element["action_id"], None)
            if element["type"] == "plain_text_input":
                state = {"value": answer}
            else:
                chosen = (await self._options(name, answer))[0] if answer else element.get("initial_option")
                state = {"selected_option": chosen}
            assert block.get("optional") or any(state.values()), f"Slack would not submit without {name}"
            values[block["block_id"]] = {name: {"type": element["type"], **state}}
        assert not answers, f"No such fields: {answers}"
        view = self._view | {"state": {"values": values}}
        errors = (await self._chat.interact({"type": "view_submission", "view": view})).get("errors", {})
        assert errors.keys() <= values.keys()
        if not errors:
            self._chat.server.views.modals.pop(self._chat.user, None)
        return errors

    async def _options(self, field, typed):
        element = self._inputs[field]
        if element["type"] == "static_select":
            return [one for one in element["options"] if typed in one["text"]["text"]]
        if len(typed) < element.get("min_query_length", 3):
            return []
        asked = {"type": "block_suggestion", "action_id": field, "block_id": field, "value": typed}
        options = (await self._chat.interact(asked | {"view": self._view}))["options"]
        _check_options(options)
        return options


def _inputs(view):
    return {
        block["element"]["action_id"]: block["element"]
        for block in view["blocks"]
        if block["type"] == "input"
    }


def _check_options(options):
    require(len(options) <= 100)
    for option in options:
        require(read_plain(option["text"], 75) and 1 <= len(option["value"]) <= 150)
        read_plain(option.get("description", option["text"]), 75)
