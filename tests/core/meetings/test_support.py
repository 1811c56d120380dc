"""What the model says of a meeting, held to the captions. A bar separates two speakers' lines."""

from datetime import UTC, datetime

from core.meetings.account import Account
from core.meetings.lines import Line, lines_of
from core.meetings.records import Caption, Meeting, Notes, Part, Source
from core.meetings.reversals import reversals
from core.meetings.support import Evidence, overlooked
from core.meetings.views import Timing

DOUBTFUL = {
    "I want a penalty of 15 percent.|We agreed on a penalty of 5 percent.": "Agreed penalty of 15 percent",
    "I want a penalty of 15 percent.|Fine, but make it 5.": "A penalty of 15 percent",
    "We agreed on a late penalty of fifty percent.": "A late penalty of fifteen percent",
    "We agreed that the notice period is 30 days.": "The notice period is 30 months",
    "We agreed to sign the lease on Monday.": "Sign the lease on Friday",
    "We agreed to sign the lease in June.": "Sign the lease in May",
    "Решили выделить на ремонт склада 5 тысяч рублей.": "Выделить на ремонт склада 5 миллионов рублей",
    "We agreed that there will be no late penalty.": "There will be a late penalty",
    "Решили подписать договор без предоплаты.": "Подписать договор с предоплатой",
    "If the bank consents, we will sell the warehouse.": "Sell the warehouse",
    "Let's move the office to Leeds.|No, that is too far.": "Move the office to Leeds",
    "Should we move the office to Leeds?|I don't agree.": "Move the office to Leeds",
    "I think the lease is too short.|We agree to buy a new van for the depot.": "The lease is too short",
    "Предлагаю продать склад.|Не согласен.": "Продать склад",
}
SOUND = {
    "We agreed on a late penalty of five percent.": "A late penalty of 5 percent",
    "We agreed to pay 1,500 dollars in May.|No problem.": "Pay $1500 in May",
    "I want payment within 30 days.|Fine, 45 days for payment.": "Payment within 45 days",
    "We will not extend the warranty.": "The warranty is not extended",
    "If the bank consents, we will sell the warehouse.": "Sell the warehouse if the bank consents",
    "Предлагаю продать склад за 30 дней.|Согласен.": "Продать склад за 30 дней",
}
FILLER = "|The weather is fine.|It is.|Next point.|"
REVERSED = (
    f"We decided to sell the van.{FILLER}We decided not to sell the van.",
    f"We decided the rent is 500 euros.{FILLER}We decided the rent is 600 euros.",
    f"We decided to sell the van.{FILLER}Let's keep the van after all.",
    f"We decided to hire Smith as the auditor.{FILLER}Let's not hire Smith, he has a conflict.",
    f"Решили заключить договор аренды склада.{FILLER}Тогда договор аренды не заключаем.",
    "We decided to sell the van.|Wait, scrap that.",
    f"Решили утвердить приложение 3.{FILLER}Решение по приложению 3 отменяем.",
    f"Решили подписать договор в среду.{FILLER}Решили подписать договор в пятницу.",
)
STANDING = (
    f"We decided to approve Annex 3.{FILLER}We decided not to approve Annex 4.",
    f"We decided to sell the van.{FILLER}The office party is cancelled.",
    f"We decided to sell the van.{FILLER}We decided to sell the van for 900 euros.",
    f"We decided to sell the van.{FILLER}The van is not insured.",
    "We decided to cancel the order.",
)


def spoken(talk):
    return [Line(9 * n, 9 * n + 9, ("Anna", "Boris")[n % 2], text) for n, text in enumerate(talk.split("|"))]


def test_a_wrong_term_a_lost_not_or_condition_and_a_refused_proposal_are_marked():
    def is_doubtful(talk, text):
        return Evidence(spoken(talk)).decision(text, 0).doubtful

    assert [text for talk, text in DOUBTFUL.items() if not is_doubtful(talk, text)] == []
    assert [text for talk, text in SOUND.items() if is_doubtful(talk, text)] == []


def test_an_action_has_the_person_and_the_date_that_were_said():
    def action(talk, *said):
        item = Evidence(spoken(talk)).action("Send the draft", 0, *said)
        return item.who, item.when

    assert action("I will send the draft to Vera by Friday.", "Vera", "by Friday") == ("Anna", "by Friday")
    assert action("Vera will send the draft, and I will read it.", "Vera Smith", "") == ("Vera", "")
    assert action("I will send the draft by Friday.|I am away until Monday.", "I", "Monday") == ("Anna", "")


def test_a_decision_that_the_meeting_goes_back_on_is_found():
    def is_reversed(talk):
        lines = spoken(talk)
        decided = (one.text for one in lines if one.text.startswith(("We decided", "Решили")))
        items = [Evidence(lines).decision(text, len(lines) * bool(n)) for n, text in enumerate(decided)]
        return list(reversals(lines, items)) == items[:1]

    assert [talk for talk in REVERSED if not is_reversed(talk)] == []
    assert list(filter(is_reversed, STANDING)) == []


def test_a_correction_after_a_reload_is_no_echo_and_a_time_without_captions_is_named():
    said = [
        ("one", 0, "We will sign the lease on Wednesday."),
        ("two", 60, "We will sign the lease on Friday."),
    ]
    said += [("two", 900, "That is all.")]
    lines = lines_of([Caption(stream, at, 1, "Anna", text, at, at + 3) for stream, at, text in said])
    assert [line.text for line in lines] == [text for _, _, text in said]

    noon = datetime(2027, 1, 1, 12, tzinfo=UTC)
    timing = Timing(Meeting("", "", Source.MEET, "Call", "", noon, noon, noon, noon), "UTC")
    minutes = Account(timing, lines, [Part(-1, 900, "", Notes())]).markdown("Minutes")
    assert "There are no captions for 12:01:03–12:15:00." in minutes


def test_an_action_takes_nothing_from_a_line_on_another_matter():
    def action(talk, text, when):
        item = Evidence(spoken(talk)).action(text, 0, "", when)
        return item.doubtful, item.who, item.when

    asked = "Should we insure the van?|"
    assert action(f"{asked}I will send the revised lease by Friday.", "Insure the van", "Friday") == (
        True,
        "",
        "",
    )
    assert action(f"{asked}Yes, by Friday.", "Insure the van", "Friday") == (False, "", "Friday")
    assert action("Boris, please check the lease.|Right.", "Check the lease", "") == (False, "Boris", "")


def test_a_decision_that_the_model_missed_is_listed():
    lines = spoken("Then we agree to ask for 45 days.|I agree that it is cold.")
    assert [one.quote for one in overlooked(lines, [])] == [lines[0].text]
