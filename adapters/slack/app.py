"""The Bolt app, which acknowledges a message only once its event is committed, and the rest in time."""

import asyncio
import logging
import re
from dataclasses import replace

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import sdk_log
from adapters.slack.directory import Directory
from adapters.slack.incoming import NOTICES, Payload, Reader
from adapters.slack.intake import Intake
from adapters.slack.manifest import SLASH_COMMAND
from adapters.slack.places import Place
from adapters.slack.surfaces import Surfaces
from core.texts import Phrase

log = logging.getLogger(__name__)

_ANY = re.compile(".*")


def build_app(
    api_url: str, reader: Reader, directory: Directory, intake: Intake, surfaces: Surfaces
) -> AsyncApp:
    chats = directory.overview.commands if directory.overview else None

    def reader_for(channel: str, user: str) -> Reader:
        """One that also knows the chat's stored commands."""

        def is_command(words: str) -> bool:
            here = Place(reader.team, channel, user).address.conversation
            return reader.is_command(words) or bool(chats and chats.is_added(here, words))

        return replace(reader, is_command=is_command)

    async def message(body: Payload, ack: AsyncAck) -> None:
        news = body["event"]
        said = news.get("message", {}) if news.get("subtype") == "message_changed" else news
        if event := reader_for(news.get("channel", ""), said.get("user", "")).message(body):
            if chats:
                chats.note(event)
            await intake.record_message(event, said)
        await ack()

    async def notice(body: Payload, ack: AsyncAck) -> None:
        if event := reader.notice(body):
            await asyncio.shield(intake.start(intake.record(event)))
        await ack()

    async def home_opened(event: Payload, ack: AsyncAck) -> None:
        if event.get("tab") == "home":
            intake.start(surfaces.show_home(event["user"]))
        await ack()

    async def other(ack: AsyncAck) -> None:
        await ack()  # Slack turns off an app that leaves events unanswered

    async def command(body: Payload, ack: AsyncAck) -> None:
        event, place = reader.slash(body), reader.place(body)
        if chats:
            chats.note(event)
        is_bare = body["command"] == SLASH_COMMAND and not body.get("text", "").strip()
        work = surfaces.ask_or_record(event, place, body["trigger_id"], picker=is_bare)
        if await intake.in_time(event, work, warn=False):  # this acknowledgement can carry the warning
            await ack()
        else:
            await ack(Phrase("slack-recording-late").plain(await directory.language(place.team, place.user)))

    async def press(body: Payload, ack: AsyncAck) -> None:
        if body.get("view", {}).get("type") == "home":
            await surfaces.pressed_at_home(body)
        elif event := reader.press(body):
            await intake.in_time(
                event, surfaces.ask_or_record(event, reader.place(body), body.get("trigger_id", ""))
            )
        await ack()

    async def suggest(body: Payload, ack: AsyncAck) -> None:
        await ack({"options": await surfaces.options(body)})

    async def submit(body: Payload, ack: AsyncAck) -> None:
        errors = await surfaces.submitted(body)
        await (ack(response_action="errors", errors=errors) if errors else ack())

    # Bolt's own authorization asks Slack, and on a passing failure acknowledges the event and drops it.
    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=reader.team, bot_user_id=reader.bot_user)

    async def report(error: Exception) -> None:
        log.error("A Slack payload is left unacknowledged", exc_info=error)

    app = AsyncApp(
        name="chancery",
        client=AsyncWebClient(base_url=api_url, logger=sdk_log),
        authorize=authorize,
        process_before_response=True,
        request_verification_enabled=False,  # `http` checks a request before Bolt parses it
        logger=sdk_log,
    )
    app.error(report)
    app.event("message")(message)
    app.event("app_mention")(message)
    app.event("app_home_opened")(home_opened)
    for name in NOTICES:
        app.event(name)(notice)
    app.event(_ANY)(other)
    app.command(_ANY)(command)
    app.block_action(_ANY)(press)
    app.options(_ANY)(suggest)
    app.view_submission(_ANY)(submit)
    return app
