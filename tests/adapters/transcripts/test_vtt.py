import pytest

from adapters.transcripts.vtt import read_file, read_vtt
from core.meetings.transcripts import Cue
from core.texts import Refusal

TEAMS = """WEBVTT

NOTE duration:"00:01:04.5"
language:ru-ru

STYLE
::cue { color: white }

0f3c2b1a-5d4e-4f6a-8b7c-9d0e1f2a3b4c/12-0
0:0:5.320 --> 0:0:9.0
<v Петрова, Анна>Неустойка &lt; 5% &amp; не больше
<i>ста</i> тысяч рублей.</v>

0f3c2b1a-5d4e-4f6a-8b7c-9d0e1f2a3b4c/9-0
-00:00:02.500 --> 00:00:01.250
<v.loud Tom O&#39;Neil>Решение: отложить, если a <b или R&D против.</v>

01:00:00.000 --> 01:00:02.000 align:start position:0%
<v Иван>Да.</v> <v Мария>Нет.</v>

01:00:02.000 --> 01:00:03.000
<v Иван></v>
"""


def said(text):
    return [(cue.speaker, cue.text) for cue in read_vtt(text)]


def timed(*texts):
    return "WEBVTT\n\n" + "".join(
        f"{n + 1}\n00:00:{n:02}.000 --> 00:00:{n + 1:02}.000\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r"), ("cp1251", "\r\r\n")],
)
def test_teams_file_is_read_however_it_was_saved(encoding, newline):
    assert read_file(TEAMS.replace("\n", newline).encode(encoding)) == [
        Cue("Tom O'Neil", "Решение: отложить, если a <b или R&D против.", 0, 1.25),
        Cue("Петрова, Анна", "Неустойка < 5% & не больше ста тысяч рублей.", 5.32, 9),
        Cue("Иван", "Да.", 3600, 3602),
        Cue("Мария", "Нет.", 3600, 3602),
    ]


def test_names_are_found_where_zoom_meet_and_webex_put_them():
    assert said(timed("Ann Lee (she/her): Terms: net 30.", "iPhone: 42", "What I mean is this: no.")) == [
        ("Ann Lee (she/her)", "Terms: net 30."),
        ("iPhone", "42"),
        ("", "What I mean is this: no."),
    ]
    assert said(timed("(Ann Lee)\nShall we\nsign?\n-\n\n(Иван)\nДа.", "()\nHello.")) == [
        ("Ann Lee", "Shall we sign?"),
        ("Иван", "Да."),
        ("", "Hello."),
    ]
    assert said('WEBVTT\n\n1 "Ann Lee" (1234)\n00:01.000 --> 00:02.000\nHello.') == [("Ann Lee", "Hello.")]


def test_a_colon_or_brackets_in_speech_name_nobody():
    texts = ["Decision: we sign.", "(laughter)\nAt 10:30 --> lunch.", "NOTE the date.", "10:30 -> 11:00"]
    assert said(timed(*texts)) == [("", text.replace("\n", " ")) for text in texts]


def test_rolling_captions_are_said_once_but_a_spoken_repetition_stays():
    youtube = (
        "WEBVTT\nKind: captions\nLanguage: en\n\n"
        "00:00:00.160 --> 00:00:02.070 align:start position:0%\n \nwe<00:00:00.480><c> agree</c>\n\n"
        "00:00:02.070 --> 00:00:02.080 align:start position:0%\nwe agree\n \n\n"
        "00:00:02.080 --> 00:00:04.000 align:start position:0%\nwe agree\nwe<00:00:02.480><c> agree</c>\n\n"
        "00:00:04.000 --> 00:00:04.010 align:start position:0%\nwe agree\n \n\n"
        "00:00:04.010 --> 00:00:06.000 align:start position:0%\nwe agree\nto<00:00:04.480><c> pay</c>\n"
    )
    assert [text for _, text in said(youtube)] == ["we agree", "we agree", "to pay"]
    assert [text for _, text in said(timed("We", "We agree", "We agree to pay"))] == ["We", "agree", "to pay"]
    assert [text for _, text in said(timed("No.", "No.", "No."))] == ["No."] * 3


def test_damage_loses_no_words():
    damaged = """WEBVTT
00:00:01.000 --> 00:00:02.000
one
2
00:00:02,000 --> 00:00:03,000 two

3
00:0?:03.000 --> 00:00:04.000
three

four

00:00:05.000 -> 00:00:06.000

five

6
six

00:00:07.000 -->
<v Ann>seven

WEBVTT

00:00:01.000 --> 00:00:02.000
eight"""
    assert " ".join(text for _, text in said(damaged)) == "one two three four five six seven eight"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no words"),
        (b"WEBVTT\n\nNOTE nothing was said\n", "no words"),
        (b"Minutes\n\nWe met at 10:30.", "not a WebVTT"),
        (b"PK\x03\x04" + bytes(range(256)) * 9, "not a WebVTT"),
        (b" " * 21 * 2**20, "larger than 20 MB"),
    ],
    ids=["empty", "silent", "prose", "binary", "huge"],
)
def test_what_is_no_transcript_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(content)
