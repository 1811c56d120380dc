import pytest

from adapters.http import HttpServer
from adapters.slack.http import HttpMode
from adapters.slack.incoming import NOTICES
from adapters.slack.manifest import manifest
from core.findings import Verdict
from core.texts import LANGUAGES, Refusal
from tests.standins.slack_rules import SCOPES

# Slack's own commands, with which it refuses a manifest.
RESERVED = """apps archive away call close collapse dm dnd expand feed feedback help huddle
invite join kick leave me msg mute open part prefs remind remove rename search shortcuts
shrug star status topic who"""


def test_the_manifest_for_each_mode():
    plain, full = manifest(), manifest(name="Clerk", aliases=True, url="https://example.org")
    assert [one["command"] for one in plain["features"]["slash_commands"]] == ["/chancery"]
    assert plain["settings"]["socket_mode_enabled"] and "url" not in str(plain)
    messages = {f"message.{kind}" for kind in ("channels", "groups", "im", "mpim")}
    events = {*NOTICES, *messages, "app_mention", "app_home_opened"}
    assert set(plain["settings"]["event_subscriptions"]["bot_events"]) == events
    assert set(plain["oauth_config"]["scopes"]["bot"]) == set(SCOPES)  # all that the other tests are granted

    russian = manifest(name="Канцелярия")
    assert russian["display_information"]["name"] == "Канцелярия"
    assert [one["features"]["bot_user"]["display_name"] for one in (russian, full)] == ["Chancery", "Clerk"]

    commands, settings = full["features"]["slash_commands"], full["settings"]
    names = {one["command"][1:] for one in commands}
    assert {"draft", "digest"} <= names and names.isdisjoint(RESERVED.split())
    assert not settings["socket_mode_enabled"]
    assert {
        settings["event_subscriptions"]["request_url"],
        settings["interactivity"]["request_url"],
        settings["interactivity"]["message_menu_options_url"],
        *(one["url"] for one in commands),
    } == {"https://example.org/slack/events"}
    for unfit in {"name": "x" * 36}, {"url": "example.org"}:
        with pytest.raises(Refusal):
            manifest(**unfit)


async def test_each_failure_comes_with_its_fix_and_without_the_token(server, make_slack):
    async def troubles(slack):
        findings = await slack.examine()
        assert all((one.fix is None) == (one.verdict is Verdict.FINE) for one in findings)
        phrases = [phrase for one in findings for phrase in (one.what, one.fix) if phrase]
        assert not any("-secret" in phrase.plain(code) for phrase in phrases for code in LANGUAGES)
        return [(one.verdict, one.what.plain()) for one in findings if one.fix]

    server.scopes = set(manifest()["oauth_config"]["scopes"]["bot"])
    assert await troubles(make_slack()) == []
    assert await troubles(make_slack("xoxb-wrong-secret", "xapp-two-line-secret\nx")) == [
        (Verdict.FAILURE, "Slack refuses SLACK_BOT_TOKEN (invalid_auth)."),
        (Verdict.FAILURE, "Slack refuses SLACK_APP_TOKEN (invalid_auth)."),
    ]
    server.fail("auth.test", 503)
    unreachable, no_secret = await troubles(make_slack(http=HttpMode(HttpServer("127.0.0.1", 0), "")))
    assert "could not be asked" in unreachable[1] and "SLACK_SIGNING_SECRET" in no_secret[1]

    server.scopes -= {"files:write", "groups:read"}
    missing, wanted = await troubles(make_slack())
    assert missing == (Verdict.FAILURE, "The Slack app lacks scopes that it needs: files:write.")
    assert wanted[0] is Verdict.WARNING and "groups:read" in wanted[1]
