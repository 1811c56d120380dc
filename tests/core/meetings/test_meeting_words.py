from itertools import pairwise
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from core.meetings.lines import LONGEST_LINE, lines_of
from core.meetings.links import call_in
from core.meetings.parts import plan
from core.meetings.plain import wish_in
from core.meetings.records import Caption, Notes, Part
from tests.meetings import MEET, TEAMS

WISHES = {
    "now": "what is being said now|What are they talking about?|what's happening in the meeting"
    "|Что сейчас говорят?|о чём сейчас речь|А что там обсуждают на встрече?|Кто сейчас говорит"
    "|What's being talked about right now?|Расскажи, о чём говорят",
    "catchup": "catch me up|Sorry, I'm late, what did I miss?|summarize the meeting|fill me in"
    "|what have they decided so far|Что я пропустила?|введи меня в курс дела|перескажи встречу"
    "|что решили на созвоне|I just joined, catch me up on what I missed|Give me a quick recap of the call"
    "|What's been decided so far?|Я отходил, что я упустил?|Дай краткое содержание встречи",
    "minutes": "make the minutes|Please write up the minutes of the meeting.|meeting minutes"
    "|Составь протокол|сделай мне протокол совещания|Можешь подготовить протокол по итогам встречи?"
    "|I need the minutes with decisions and actions|Сформируй протокол с решениями и поручениями",
    None: "remind me in ten minutes|summarize|draft the minutes clause|Составь протокол разногласий"
    "|what is being said in article 5|что говорится в статье 5|перескажи договор|call Anna|О чём речь?|recap"
    "|what have we agreed so far|что говорится|Draft minutes of a board meeting approving the loan",
}


def test_only_a_whole_request_about_a_meeting_is_taken_for_one():
    wanted = {text: wish for wish, texts in WISHES.items() for text in texts.split("|")}
    assert {text: wish_in(text) for text in wanted} == wanted


def test_links_are_read_as_people_paste_them():
    calls = {
        "<https://meet.google.com/ABC-mnop-xyz?hs=1|join>": "abc-mnop-xyz",
        "ABC-mnop-xyz": "abc-mnop-xyz",
        "234 567 890 123": "234567890123",
        f"https://eur01.safelinks.protection.outlook.com/?url={quote(MEET, safe='')}&data=5": "abc-mnop-xyz",
        "meet.google.com/abcmnopxyz.": "abc-mnop-xyz",
        f"Help: https://teams.microsoft.com/help Join: {TEAMS}": "19:meeting_NzA5Yw@thread.v2",
        "https://teams.live.com/meet/9312345678901?p=Ab": "9312345678901",
    }
    assert {text: call_in(text).id for text in calls} == calls
    assert not any(map(call_in, ("https://meet.google.com/", "https://notteams.live.com/meet/9312345678901")))


speeches = st.lists(st.tuples(st.sampled_from("AB"), st.integers(1, 300), st.integers(0, 9)), min_size=1)


@settings(max_examples=15)
@given(speeches, st.integers(0, 20))
def test_parts_hold_every_word_once_and_a_revision_unsettles_one(speeches, revised):
    def lines(spelling):
        at, captions = 0, []
        for block, (speaker, words, pause) in enumerate(speeches):
            text = " ".join([spelling if block == revised else "word", *["слово"] * words])
            captions.append(Caption("", block, 0, speaker, text, at := at + pause, at))
        return lines_of(captions)

    before = lines("word")
    parts = plan(before, [], 2048)
    assert [line for part in parts for line in part.lines] == before
    assert sum(len(line.text.split()) for line in before) == sum(words + 1 for _, words, _ in speeches)
    assert all(a.start < b.start and len(a.text) <= LONGEST_LINE for a, b in pairwise(before))
    stored = [Part(one.since, one.until, one.digest, Notes()) for one in parts]
    assert sum(not one.is_read(stored) for one in plan(lines("ward"), stored, 2048)) == (
        revised < len(speeches)
    )
