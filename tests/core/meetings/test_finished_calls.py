from datetime import timedelta

from tests.harness import exported
from tests.meetings import secretary
from tests.standins.transcripts import MeetServer, TeamsServer

SPEECHES = [("Anna", "We decided to sell the van."), ("Boris", "I will call the dealer by Monday.")]


async def test_an_owner_fetches_a_calls_transcript_from_either_service(bot, chat, model, monkeypatch):
    model.default = secretary
    await chat.ask("/meeting transcript", "Name the call")
    async with MeetServer() as meet, TeamsServer() as teams:
        for name, value in (meet.env | teams.env).items():
            monkeypatch.setenv(name, value)
        await bot.restart()
        await chat.ask(f"/meeting {meet.link}", "is tied")
        meet.held([("Anna", "That was yesterday.")], at=bot.now - timedelta(days=1))
        await chat.ask("/meeting transcript", "only an earlier call")
        await chat.ask(f"/meeting transcript {meet.link}", "the call that began on 2026-12-31 12:00 (UTC)")
        meet.held(SPEECHES, at=bot.now)
        await chat.ask("/meeting transcript", "Speakers: Anna, Boris.")
        await chat.press("Make the minutes")
        await chat.sees("is now a document")
        minutes = await exported(chat)
        assert b"Call the dealer. Who: Boris. When: by Monday. Source: Boris, 0:00:05" in minutes
        assert b"abc-mnop-xyz, begun on 2027-01-01 12:00 (UTC)" in minutes

        teams.held([("Vera", "We decided to keep the van.")])
        await chat.ask("/meeting transcript 234 567 890 123 4", "Speakers: Vera.")
        await chat.ask("catch me up", "Keep the van.")
        await chat.ask("/meeting", "Other meetings: #3 Google Meet abc-mnop-xyz; #2 Google Meet")
        await chat.ask("/meeting end #2", "(#2) is ended")
        await chat.ask("/meeting #1", "it takes live captions")
