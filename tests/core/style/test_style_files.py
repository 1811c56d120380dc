from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents.checking import Position
from core.style.files import KINDS, read_style, shipped, write_style
from core.style.house import PROMPT_ROOM, HouseStyle
from core.texts import LANGUAGES, Refusal, language_of

OWN = """\
persona = "Юрист завода «Заря», который готовит договоры"
banned_words = ["вышеуказанный", "и/или"]
stance = "другая сторона"

[[playbook]]
topic = "Оплата"
position = "Не позднее 30 дней"
at_most = 30
unit = "дней"
"""
READ = HouseStyle(
    persona="Юрист завода «Заря», который готовит договоры",
    banned_words=("вышеуказанный", "и/или"),
    stance="opponent",
    playbook=(Position("Оплата", "Не позднее 30 дней", at_most=30, unit="дней"),),
)


def curled(text, marks):
    pieces = text.split('"')
    return "".join(piece + marks[place % 2] for place, piece in enumerate(pieces[:-1])) + pieces[-1]


@pytest.mark.parametrize(
    "content",
    [
        *(OWN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp1251", "utf-16")),
        OWN.replace("\n", "\r\n").encode(),
        curled(OWN, "“”").encode(),
        curled(OWN, "«»").replace(" =", "\xa0=").encode(),
        OWN.replace("= 30", '= "30"').encode(),
        f"```toml\n{OWN}```".encode(),
        OWN.replace('banned_words = ["вышеуказанный", "и/или"]', 'Banned = "вышеуказанный, и/или"').encode(),
    ],
    ids=range(10),
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read_style(content) == READ


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b'name = "A"\ntone = plain\n', "line 2: “tone = plain”"),
        (b'tone = "a"\ntone = "b"', "line 2"),
        (b'persnoa = "A"', "Did you mean “persona”"),
        (b"colour = 1", "no key “colour”"),
        (b"tone = 5", "“tone” must be text"),
        (b"max_depth = true", "from 1 to 12"),
        (b"facts = [1]", "“facts[1]” must be text"),
        (b'[[playbook]]\ntopic = "A"', "lacks “playbook[1].position”"),
        (b'[[playbook]]\ntopic = "A"\nposition = "B"\nat_most = 3', "lacks “playbook[1].unit”"),
        (b'[[playbook]]\ntopic = "A"\nposition = "B"\ntone = "C"', "Move it to the top"),
        (b'base = "poem"', "one of: law, policy"),
        (b"# nothing", "no settings"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "Nothing was changed"),
        (b"#" * 300_000, "at most 256 KB"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_by_line_or_key(content, told):
    with pytest.raises(Refusal) as refusal:
        read_style(content)
    assert told in str(refusal.value)
    assert refusal.value.phrase.plain("ru")


def test_a_file_may_start_from_a_shipped_style():
    style = read_style('base = "law"\ntone = "Сухо"\n[playbook]\n"Сроки" = "В рабочих днях"'.encode())
    assert style == replace(
        shipped("law", "ru"), tone="Сухо", playbook=(Position("Сроки", "В рабочих днях"),)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_shipped_styles_are_whole_and_load_back(language):
    for style in (shipped(kind, language) for kind in KINDS):
        assert style.language == language_of(style.tone) == language
        assert len(style.persona + style.tone) < PROMPT_ROOM / 3
        assert style.playbook and style.questions and all(one.point for one in style.outline)
        assert read_style(write_style(style).encode()) == style


@settings(max_examples=30)
@given(st.text(min_size=1).filter(lambda text: text == text.strip()))
def test_any_words_survive_an_export(words):
    style = HouseStyle(tone=words, facts=(words,), playbook=(Position(words, words, must_say=(words,)),))
    assert read_style(write_style(style).encode()) == style
