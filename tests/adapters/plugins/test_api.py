import asyncio
import re
import sys
import threading
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, SecretStr

from adapters.plugins import loader
from bots.logs import hide
from core.connectors.toolbox import Request
from tests.harness import eventually
from tests.plugins import plugged
from tests.refusals import refused

TOKEN = "a-token-of-the-docket"


class Settings(BaseModel):
    token: SecretStr = Field(alias="DOCKET_TOKEN")
    courts: list[int] | None = None
    judges: dict[str, str] = {}


async def test_settings_are_typed_and_a_plugin_is_off_until_it_has_them(tmp_path):
    async def tried(**variables):
        def setup(api):
            read.append(api.settings(Settings))
            api.tool("token", "Tells it.")(lambda: f"It is {TOKEN}")

        async with plugged("docket", tmp_path, variables, setup=setup) as plugin:
            return plugin

    read = []
    assert ((off := await tried()).state, off.said) == ("off", [])
    for variables, problem in (
        ({"CHANCERY_DOCKET_COURTS": "1"}, "half configured: set DOCKET_TOKEN."),
        ({"DOCKET_TOKEN": TOKEN, "CHANCERY_DOCKET_COURTS": "1,x"}, "CHANCERY_DOCKET_COURTS: Input should be"),
        ({"DOCKET_TOKEN": TOKEN, "CHANCERY_DOCKET_JUDGES": TOKEN}, "should look like name=value"),
        ({"DOCKET_TOKEN": TOKEN, "CHANCERY_DOCKET_JUDGES": "a=1,a=2"}, "names a twice"),
    ):
        [said] = (await tried(**variables)).said
        assert "docket is skipped" in said and problem in said and TOKEN not in said
    for courts, judges in (("1, 2,", "a=b,c, d = e=f"), ("[1, 2]", '{"a": "b,c", "d": "e=f"}')):
        plugin = await tried(DOCKET_TOKEN=TOKEN, CHANCERY_DOCKET_COURTS=courts, CHANCERY_DOCKET_JUDGES=judges)
        assert (read[-1].courts, read[-1].judges) == ([1, 2], {"a": "b,c", "d": "e=f"})
    assert await plugin.use("docket.token") == "It is [secret]" == hide(f"It is {TOKEN}")


async def test_whatever_a_tool_does_its_caller_gets_a_bounded_text_or_a_refusal(tmp_path):
    def setup(api):
        @api.tool("find", "Finds a case.", effect="reads", roles="archivist")
        def find(number: Annotated[int, "on the docket"], json: Literal["short", "long"] = "short"):
            return {"дело": number} if json == "short" else "\0\ud800" + "x" * 10**5

        @api.tool("fail", "Fails.", schema={"properties": {"how": {"type": "string"}}}, seconds=0.2)
        async def fail(how):
            if how == "slowly":
                await asyncio.Event().wait()
            raise {"exit": SystemExit(2), "cancel": asyncio.CancelledError(), "own": TimeoutError("db")}[how]

        api.tool("quit", "Quits in its thread.")(lambda: sys.exit("bye"))
        api.source("odd", "Holds no items.")(lambda: ["a text"])

    async with plugged("docket", tmp_path, setup=setup) as plugin:
        find, fail, _ = plugin.toolbox.tools.values()
        assert find.schema["properties"] == {
            "number": {"type": "integer", "description": "on the docket"},
            "json": {"type": "string", "enum": ["short", "long"], "default": "short"},
        }
        assert (find.roles, fail.effect, fail.private) == ({"archivist"}, "writes", True)
        assert await plugin.use("docket.find", number="7") == '{"дело": 7}'
        assert re.fullmatch(r"\?x{19998} \[…\]", await plugin.use("docket.find", number=7, json="long"))
        for tool, arguments, said in (
            ("find", {}, "Wrong arguments for docket.find: number: Field required"),
            ("find", {"number": 1, "page": 2}, "page: Extra inputs"),
            ("fail", {"how": 1}, "how: 1 is not of type 'string'"),
            ("fail", {"how": "slowly"}, "did not finish within 0.2 s"),
            ("fail", {"how": "own"}, "docket.fail failed: TimeoutError: db"),
            ("fail", {"how": "exit"}, "SystemExit: 2"),
            ("fail", {"how": "cancel"}, "CancelledError"),
            ("quit", {}, "SystemExit: bye"),
        ):
            assert said in await refused(plugin.use(f"docket.{tool}", **arguments))
        assert "docket.odd failed" in await refused(plugin.poll("docket.odd"))
        stopped = asyncio.create_task(plugin.use("docket.fail", how="slowly"))
        await asyncio.sleep(0)
        stopped.cancel()
        await asyncio.wait([stopped])
        assert stopped.cancelled()


async def test_background_work_registers_late_reports_its_failure_and_is_cleaned_up(tmp_path):
    answered, ended = asyncio.Event(), []

    def setup(api):
        api.on_close(lambda: ended.append("closed"))
        api.tool("early", "Goes.")(lambda: "")

        @api.background
        async def connect():
            api.report("The server is down.", part="server")
            await answered.wait()
            api.report(None, part="server")
            api.remove_tool("early")
            api.tool("late", "Comes.")(lambda: (api.folder / "note").write_text("kept"))
            try:
                await asyncio.Event().wait()
            finally:
                ended.append("cancelled")

        @api.background
        async def too_late():
            api.command("late", "Would be in no menu")(print)

    async with plugged("docket", tmp_path, setup=setup) as plugin:
        await eventually(lambda: len(plugin.said) == 2)
        assert plugin.problems["docket.server"] == "The server is down."
        assert "/late must be registered in setup()" in plugin.problems["docket"]
        answered.set()
        await eventually(lambda: list(plugin.toolbox.tools) == ["docket.late"])
        await plugin.use("docket.late")
        assert list(plugin.problems) == ["docket"]
    assert ended == ["cancelled", "closed"]
    assert (tmp_path / "plugin-data/docket/note").read_text() == "kept"


async def test_a_setup_that_hangs_gives_up_or_names_no_role_is_skipped(tmp_path, monkeypatch):
    async def cancelled(api):
        raise asyncio.CancelledError

    async def tried(setup):
        async with plugged("docket", tmp_path, setup=setup) as plugin:
            assert plugin.state == "broken" and not plugin.toolbox.tools
            return plugin.problems["docket"]

    assert "CancelledError" in await tried(cancelled)
    assert "no role “lawyer”" in await tried(lambda api: api.tool("find", "Finds.", roles=["lawyer"]))
    monkeypatch.setattr(loader, "SETUP_SECONDS", 0.05)
    never = threading.Event()
    assert "not set up within" in await tried(lambda api: (api.tool("a", "A")(lambda: ""), never.wait()))
    never.set()


async def test_sources_may_yield_routes_give_a_status_or_json_and_a_file_be_concealed(tmp_path):
    def setup(api):
        @api.source("endless", "Cases")
        def endless():
            assert threading.current_thread() is not threading.main_thread()
            yield from (api.item(number, "Filed", ru="Подано") for number in count())

        @api.source("awaited", "Cases")
        async def awaited():
            for number in count():
                yield api.item(number, "Filed")

        api.route("GET", "door")(lambda request: {"да": 1} if request.query else 401)
        api.conceal(tmp_path / "etc/servers.json")
        api.tool("change", "Changes.")(lambda: api.sandboxed(["true"], writable=[tmp_path / "etc"]))

    (tmp_path / "etc").mkdir()
    async with plugged("docket", tmp_path / "home", setup=setup) as plugin:
        for source, russian in (("endless", "Подано"), ("awaited", "Filed")):
            items = await plugin.poll(f"docket.{source}")
            assert (len(items), items[-1].in_language("ru").text) == (200, russian)
        [door] = plugin.toolbox.routes.values()
        assert await door(Request({}, {}, b"")) == (401, "")
        assert await door(Request({}, {"key": "k"}, b"")) == (200, '{"да": 1}')
        assert "may not be written to" in await refused(plugin.use("docket.change"))


async def test_the_other_examples_in_the_docs_load(tmp_path):
    page = (Path(__file__).parents[3] / "docs/plugins.md").read_text("utf-8")
    states = []
    for source in re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1:]:
        exec(source, module := {})
        async with plugged("docket", tmp_path, setup=module["setup"]) as plugin:
            states.append(plugin.state)
    assert states == ["on", "off"]
