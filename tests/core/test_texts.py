import re
from pathlib import Path

from fluent.syntax import ast, parse
from hypothesis import given
from hypothesis import strategies as st

from core.commands.catalog import built_in
from core.markdown import read_markdown
from core.richtext import RichText
from core.texts import LANGUAGES, PACKAGES, Phrase, text_files

ROOT = Path(__file__).parents[2]


def variables_by_message(language):
    found = {}
    for path in text_files(language):
        source = path.read_text(encoding="utf-8")
        for entry in parse(source).body:
            assert not isinstance(entry, ast.Junk), entry.content
            if isinstance(entry, ast.Message):
                assert entry.id.name not in found
                found[entry.id.name] = set(re.findall(r"\$(\w+)", source[entry.span.start : entry.span.end]))
    return found


def test_both_languages_have_the_same_texts_with_the_same_arguments():
    assert variables_by_message("ru") == variables_by_message("en")


def test_every_text_can_be_said():
    for language in LANGUAGES:
        for name, variables in variables_by_message(language).items():
            assert Phrase(name, **dict.fromkeys(variables, 2)).plain(language), name


def test_every_text_that_the_code_names_exists():
    source = "".join(path.read_text("utf-8") for name in PACKAGES for path in (ROOT / name).rglob("*.py"))
    named = set(
        re.findall(
            r'(?:Phrase|Refusal|Model(?:Failure|Down|NotReady)|\.button|\.offering)\(\s*"([a-z-]+[a-z])"',
            source,
        )
    )
    assert len(named) > 50
    assert named <= set(variables_by_message("en"))


def test_every_command_is_described_in_both_languages():
    for command in built_in().commands.values():
        assert len({command.summary.plain(language) for language in LANGUAGES}) == 2


@given(st.text("a *_`[]()<>&#\\~!\n/", min_size=1))
def test_an_argument_is_never_markup(text):
    assert Phrase("list-item", text=text).rich("en") == RichText.of(f"• {text}")


def test_a_models_markdown_keeps_its_characters_and_its_numbers():
    assert (
        read_markdown("set parse_mode when a<b & 2*3*4 <div>").plain
        == "set parse_mode when a<b & 2*3*4 <div>"
    )
    for text in (
        "__init__.py",
        "use *args, **kwargs and a*b",
        "src/*/a/*/b",
        r"C:\dir\*.txt \d+\.\d+",
        "+ 3 degrees",
    ):
        assert read_markdown(text).plain == text
    assert "word" in read_markdown("*" * 900 + "word" + "*" * 900).plain
    assert read_markdown("3. **Term**\n5. Price").plain == "3. Term\n5. Price"


@given(st.text("ab \n.", max_size=200), st.integers(1, 40))
def test_splitting_loses_only_white_space(text, limit):
    parts = [part.plain for part in RichText.of(text).split(lambda part: len(part.plain) <= limit)]
    assert all(part.strip() and len(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
