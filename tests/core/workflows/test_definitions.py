from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.access.records import Standing
from core.commands.catalog import built_in
from core.commands.table import Command, Pace
from core.events import Conversation
from core.texts import LANGUAGES, Phrase, Refusal
from core.workflows import examples
from core.workflows.definition import read_definition
from core.workflows.placeholders import filled


def kinds(source):
    return " ".join(step.kind.name for step in read_definition(source, Standing.OWNER).steps)


def test_a_prompt_that_only_looks_like_steps_is_sent_whole():
    for prompt in (
        "Read: this carefully, and say what is missing",
        "Keep: it short",
        "Role: a lawyer\nTask: find the risks",
        "1. Read the text\n2. Ask three questions",
        "Answer yes | no",
        'Reply as {"party": {"name": "…"}, "days": 3} to {addressee}, matching \\d{3}',
    ):
        definition = read_definition(prompt, Standing.MEMBER)
        assert filled(definition.prompt, {"input": "{input} it"}) == f"{prompt}\n\n{{input}} it"
    assert filled('{{input}} {"a": {Ввод}} {quote or none}', {"input": "1", "quote": ""}) == (
        '{input} {"a": 1} none'
    )


def test_steps_are_found_however_a_messenger_has_laid_them_out():
    for source in (
        "read: 2\nkeep: text\nask: Explain {text}",
        "```\n  1) Read: 2\r\n\n\xa0 2) Keep: Text\r\n  3) ASK : Explain {text}\n```",
        "read | keep: text | ask: Explain | or not",
        "• прочитать: {ввод}\n• запомнить: текст\n• спросить: Объясни {текст}",
        "about: Mine\n1. read 2\n2. keep text\n3. ask: Give:\n1. Parties: all\n2. Sums\nText: {text}",
    ):
        assert kinds(source) == "read keep ask", source
    [ask] = read_definition("1. ask: Give:\n\n1. Parties: all\nSee | https://x", Standing.MEMBER).steps
    assert filled(ask.argument, {"input": ""}) == "Give:\n\n1. Parties: all\nSee | https://x"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("read\naks: Explain", "Step 2 (aks). There is no such step"),
        ("1. ask: Hello\n2. dance", "Step 2 (dance). There is no such step"),
        ("ask: Hello | keep: | ask", "Step 2 (keep). Something must follow"),
        ("ask: Compare {old} | keep: old | ask", "Step 1 (ask). No earlier step has kept {old}"),
        ("keep: x | ask", "Step 1 (keep). No earlier step has a result"),
        ("read | keep: input | ask", "Step 2 (keep). “input” cannot name"),
        ("ask: Hello | read: 2", "Step 2 (read). It is the last step"),
        ("model: gemini:flash | ask: Hello", "Step 1 (model). Only an owner"),
        ("ask: a | " * 13, "Step 13 (ask). A command can have at most 12"),
        ("a" * 8001, "A definition can have at most"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_definition_is_refused_with_its_step(source, said):
    with pytest.raises(Refusal) as refusal:
        read_definition(source, Standing.MEMBER)
    assert str(refusal.value).startswith(said)


@given(st.lists(st.sampled_from([*"\n|:{} `", "1. ", "ask", "keep", "read", "about", "x", "{x}"])))
def test_any_text_is_a_definition_or_is_refused(pieces):
    with suppress(Refusal):
        definition = read_definition("".join(pieces), Standing.OWNER)
        assert definition.about.strip() and bool(definition.prompt) != bool(definition.steps)


def test_the_examples_have_the_same_steps_in_both_languages():
    for name in examples.ARGUMENTS:
        assert len({kinds(examples.source(name, language)) for language in LANGUAGES} - {""}) == 1
    for language in LANGUAGES:
        assert kinds(Phrase("steps-example").plain(language).partition("\n")[2]) == "read keep ask ask"


def test_a_full_menu_keeps_the_main_job_and_the_newest():
    table, chat = built_in(), Conversation("telegram", "1", "2")
    table.hold(chat.key, [Command(f"c{n}", None, Pace.THINKS, about="Mine") for n in range(100)])
    menu = dict(table.here(chat).menu("ru"))
    assert len(menu) == 100 and {"c0", "c29", "draft", "help", "tasks"} <= menu.keys()
    assert "c99" not in menu and table.here(chat).match("/c99")
