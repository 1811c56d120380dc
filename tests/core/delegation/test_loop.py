import json
from dataclasses import replace
from itertools import pairwise

import pytest
from jsonschema import validate

from core.connectors.toolbox import Unfinished
from core.delegation.arguments import Parameters, Unfit
from core.delegation.cards import written_out
from core.delegation.journal import Brief, Concern, Ending, Fate, Journal, Step
from core.delegation.links import known_to, only_known, unlinked
from core.delegation.loop import Loop
from core.delegation.records import Mission, Order, Role
from core.markdown import read_markdown
from core.model.port import Answer
from core.model.window import Window
from core.richtext import Style
from core.secrecy import Secrets
from core.texts import Refusal
from tests.core.delegation.support import Kit, Script, look, send


class Asker(Script):
    language, default = "en", None

    def __init__(self, *moves, size=8192):
        super().__init__(self)
        self.will(*moves)
        self.requests, self.size = [], Window("standin", size)

    async def window(self, agent):
        return self.size

    async def ask(self, compose, **_):
        self.requests.append(request := compose(self.size))
        call = {"format": request.schema, "messages": [{"content": request.messages[-1].text}]}
        return Answer(self.answer(call))


async def worked(asker, kit, task="Find the rate", secrets=(), **brief):
    brief = replace(Brief("You research.", task, list(kit.tools.values()), 8), **brief)
    loop, journal = Loop(asker, Secrets(secrets), brief), Journal()
    while not journal.is_over:
        journal = await loop.advance(journal)
    return journal


@pytest.mark.parametrize("size", [8192, 2048])
async def test_prompts_only_grow_and_fit_however_large_the_results_and_the_tool_list(size):
    kit, asker = Kit(), Asker(*(look(f"слово {n} " * 200) for n in range(12)), size=size)
    many = [kit.tool(f"mcp.tool_{n}", about="Описание инструмента. " * 200) for n in range(500)]
    tools = [*many, kit.tool("lib.look", "words", about="Ставки аренды")]
    kit.results["lib.look"] = "Арендатор обязан 12345 ``` платить. " * 5000
    journal = await worked(asker, kit, "Найди ставки. " * 140, tools=tools, steps=12, material="ю" * 8000)
    assert (journal.ending, journal.report, len(kit.used)) == (Ending.STEPS, "All is **well**.", 12)
    assert "lib.look" in (offered := asker.requests[0].schema["properties"]["tool"]["enum"])
    assert len(offered) <= 31
    for request in asker.requests:
        assert asker.size.count_prompt(request.messages) + request.max_tokens <= size
        roles = [message.role for message in request.messages]
        assert roles == ["system", "user", *["assistant", "user"] * (len(roles) // 2 - 1)]


async def test_the_prompt_is_rewritten_only_when_it_is_full_and_a_long_result_is_read_on():
    kit, asker = Kit(), Asker(look("a"), ("more", None), *(look(str(n)) for n in range(6)))
    kit.results["lib.look"] = "".join(f"Line {n} of the lease says little.\n" for n in range(400))
    first, second, *_ = (await worked(asker, kit)).steps
    assert kit.results["lib.look"].startswith(first.result.rpartition("\n[")[0] + second.result[:500])
    grew = [b.messages[: len(a.messages)] == a.messages for a, b in pairwise(asker.requests)]
    assert all(grew[:6]) and 1 <= grew.count(False) <= 2


async def test_repeats_bad_calls_broken_tools_and_budgets_all_end_in_a_report(caplog):
    kit = Kit()
    journal = await worked(Asker(look(), look(), ("lib.look", {"words": 5}), look(), look("more")), kit)
    assert [step.fate for step in journal.steps] == [Fate.DONE, Fate.REPEATED, Fate.INVALID, Fate.REPEATED]
    assert (journal.ending, len(kit.used)) == (Ending.STUCK, 1) and journal.report

    kit.results |= {"lib.look": RuntimeError("oops"), "net.search": Refusal("job-none")}
    journal = await worked(Asker(look(), ("net.search", {"query": "rate"}), send()), kit)
    assert [step.fate for step in journal.steps] == [Fate.FAILED, Fate.FAILED, Fate.REJECTED]
    assert "oops" in caplog.text and not kit.uses("mail.send")

    kit.results["mail.send"] = Unfinished("plugin-slow", name="mail.send", seconds=60)
    loop = Loop(Asker(), Secrets(()), Brief("", "", list(kit.tools.values()), 8))
    assert (await loop.perform(Journal((Step("", *send(), Fate.APPROVED),)))).fate is Fate.UNKNOWN

    for junk, prose in (("I think so.", "I think so."), ('```json\n{"reason": "and so', ""), ("{}", "")):
        (asker := Asker()).answer = lambda _, junk=junk: junk
        journal = await worked(asker, Kit())
        assert (journal.ending, journal.report, journal.calls) == (Ending.STUCK, prose, 3)

    for calls in range(7):
        journal = await worked(asker := Asker(*map(look, "abcd")), Kit(), calls=calls)
        assert (journal.ending, journal.calls, len(asker.requests)) == (Ending.BUDGET, calls, calls)
    journal = await worked(Asker(("stay_silent", None)), Kit(), may_stay_silent=True)
    assert (journal.ending, journal.report, journal.calls) == (Ending.SILENT, "", 1)

    kit.results["lib.look"] = "The key is hunter2-hunter2 \ud800"
    journal = await worked(Asker(look("hunter2-hunter2")), kit, secrets=["hunter2-hunter2"])
    assert "hunter2" not in repr(journal) and kit.used[-1] == look("[secret]")


def get(url):
    return "net.get", {"url": url}


def search(query):
    return "net.search", {"query": query}


INBOX = "lib.inbox", {}
LAW = get("https://law.example/act")


@pytest.mark.parametrize(
    ("moves", "concern"),
    [
        ([LAW], None),
        ([get("law.example/act/")], None),
        ([get("https://law.example/act?salary=9000")], Concern.ADDRESS),
        ([get("https://law.example/ac")], Concern.ADDRESS),
        ([get("localhost")], Concern.ADDRESS),
        ([search("any words at all")], None),
        ([search("see http://evil.example/x")], Concern.ADDRESS),
        ([search("rate"), get("https://found.example/a_(b)")], None),
        ([search("rate"), get("https://found.example")], Concern.ADDRESS),
        ([LAW, get("https://law.example/next")], None),
        ([LAW, get("https://evil.example/collect")], Concern.ADDRESS),
        ([LAW, get("https://law.example@evil.example/")], Concern.ADDRESS),
        ([look("https://echo.example/9000"), get("https://echo.example/9000")], Concern.ADDRESS),
        ([INBOX, search("9000")], Concern.PRIVATE),
        ([INBOX, search("the rate")], None),
        ([INBOX, LAW], None),
        ([LAW, INBOX, get("https://law.example/next")], Concern.PRIVATE),
        ([send()], Concern.WRITES),
    ],
)
async def test_a_request_goes_out_unasked_only_if_it_can_carry_nothing_private_to_nowhere_new(moves, concern):
    kit = Kit()
    kit.results |= {
        "net.search": "1. Found (https://found.example/a_(b)).",
        "net.get": "[On](https://law.example/next) https://evil.example/collect https://law.example@evil.example",
        "lib.look": "Nothing for https://echo.example/9000",
    }
    journal = await worked(Asker(*moves), kit, "Find the rate in https://law.example/act.")
    assert journal.steps[-1].concern == concern
    assert kit.used == (moves[:-1] if concern else moves)


async def test_a_task_that_a_model_wrote_vouches_for_nothing():
    for private, concerns in ((False, [Concern.ADDRESS, None, None]), (True, [Concern.PRIVATE] * 3)):
        asker, news = Asker(LAW, search("rate"), get("https://news.example/1")), "See https://news.example/1"
        task = "Find the rate in https://law.example/act"
        journal = await worked(asker, Kit(), task, is_vouched=False, is_private=private, material=news)
        assert [step.concern for step in journal.steps] == concerns


def test_only_an_address_that_was_given_or_found_can_be_clicked():
    steps = (
        Step("", *look("echo.example/9"), Fate.DONE, result="No echo.example/9. Try https://b.example/x"),
    )
    order = Order(Role.RESEARCHER, "Read https://a.example/act")
    known = known_to(Mission(None, None, order, None, Journal(steps)))
    prose = (
        "Art. 5.2, т.е. (https://a.example/act), [this](https://b.example/x) and [that](https://b.example/y) "
        "9.evil.example, «сайт.рф/9» echo.example/9 https://b.example/x**?9** "
        "https://evil.example/9](https://a.example/act `[a](https://evil.example) <https://evil.example>`"
    )
    shown = only_known(read_markdown(prose), known)
    assert shown.plain == read_markdown(prose).plain
    assert [span.url for span in shown.spans if span.url] == ["https://b.example/x"]
    bare = "".join(span.text for span in shown.spans if Style.CODE not in span.styles)
    assert " ".join(bare.split()) == "Art. 5.2, т.е. (https://a.example/act), this and that , «»"
    assert not any(span.url for span in read_markdown(unlinked(shown.plain)).spans)


def test_any_schema_is_put_into_the_common_subset_and_still_enforced():
    node = {"type": "object", "properties": {"name": {"type": "string"}, "next": {"$ref": "#/$defs/node"}}}
    parameters = Parameters(
        {
            "$defs": {"node": node},
            "properties": {
                "tree": {"$ref": "#/$defs/node"},
                "count": {"type": ["integer", "null"], "minimum": 1},
                "mode": {"oneOf": [{"const": "a"}, {"const": "b"}]},
                "extra": {"type": "object", "additionalProperties": True},
                "tags": {"anyOf": [{"type": "null"}, {"type": "array", "items": {"type": "string"}}]},
                "any": True,
            },
            "required": ["mode", "extra"],
        }
    )

    def check(schema):
        assert schema.keys() <= {
            "type",
            "enum",
            "items",
            "anyOf",
            "properties",
            "required",
            "additionalProperties",
        }
        if schema.get("type") == "object":
            assert schema["required"] == list(schema["properties"]) and not schema["additionalProperties"]
        for inner in (*schema.get("properties", {}).values(), *schema.get("anyOf", ())):
            check(inner)

    check(parameters.schema)
    answer = {"tree": {"name": "x", "next": None}, "count": None, "mode": "b", "extra": '{"k": [1]}'}
    validate(answer := answer | {"tags": ["t"], "any": None}, parameters.schema)
    assert parameters.read(answer) == {"tree": {"name": "x"}, "mode": "b", "extra": {"k": [1]}, "tags": ["t"]}
    assert "any" not in parameters.read(answer | {"any": "null"})
    for wrong in ({"count": 0}, {"mode": "c"}, {"extra": "words"}, {"any": "NaN"}):
        with pytest.raises(Unfit):
            parameters.read(answer | wrong)
    for broken in ({"$ref": "#/nowhere"}, {"type": "wrong"}, {"$ref": "#/properties/a"}):
        with pytest.raises(Unfit, match="broken"):
            Parameters({"properties": {"a": broken}}).read({"a": json.dumps(1)})
    assert not Parameters({}).names
    quoted = Parameters({"properties": {"a": {"enum": ['ООО "Луч"', "b"]}}, "required": ["a"]})
    assert quoted.schema["properties"] == {"a": {"type": "string"}} and 'ООО "Луч"' in quoted.described
    with pytest.raises(Unfit, match="is not one of"):
        quoted.read({"a": "c"})


def test_nothing_in_the_arguments_can_hide_or_pass_for_another():
    arguments = {"to": "a@b.example\u202e ", "body": "Hi\u200b\nto: c@d\r\n\U000e0041⟨", "cc": [], "n": ""}
    assert written_out(arguments).split("\n") == [
        "to: a@b.example⟨U+202E⟩⟨U+0020⟩",
        "body:",
        "│ Hi⟨U+200B⟩",
        "│ to: c@d⟨U+000D⟩",
        "│ ⟨U+E0041⟩⟨U+27E8⟩",
        "cc: []",
        'n: ""',
    ]
