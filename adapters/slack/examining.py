"""Checks the tokens and scopes against Slack, for `chancery setup` and `chancery doctor`."""

from adapters.slack.api import Api
from adapters.slack.http import HttpMode
from adapters.slack.manifest import NEEDED, REQUEST_PATH, WANTED
from core.delivery.platform import PlatformError, Rejected, Throttled
from core.findings import Finding, Verdict
from core.texts import Phrase


async def examine(api: Api, app_token: str, http: HttpMode | None) -> list[Finding]:
    return [*await _bot_token(api), await _way_in(api, app_token, http)]


async def _bot_token(api: Api) -> list[Finding]:
    fix = Phrase("slack-bot-token-fix")
    try:
        me = await api.web.auth_test()
    except (PlatformError, ValueError) as error:
        return [_failed(error, "SLACK_BOT_TOKEN", "slack-bot-token-refused", fix)]
    if not me["bot_id"]:
        return [Finding(Verdict.FAILURE, Phrase("slack-bot-token-personal"), fix)]
    accepted = Phrase(
        "slack-bot-token-fine", user=me["user"] or me["user_id"], team=me["team"] or me["team_id"]
    )
    listed = next((value for name, value in me.headers.items() if name.lower() == "x-oauth-scopes"), None)
    return [Finding(Verdict.FINE, accepted), *_scopes(listed)]


def _scopes(listed: str | None) -> list[Finding]:
    fix = Phrase("slack-scopes-fix")
    if listed is None:
        return [Finding(Verdict.WARNING, Phrase("slack-scopes-unknown"), fix)]
    held = {scope.strip() for scope in listed.split(",")}
    return [
        Finding(verdict, Phrase(name, scopes=", ".join(sorted(missing))), fix)
        for verdict, name, missing in (
            (Verdict.FAILURE, "slack-scopes-missing", NEEDED.keys() - held),
            (Verdict.WARNING, "slack-scopes-wanted", WANTED.keys() - held),
        )
        if missing
    ] or [Finding(Verdict.FINE, Phrase("slack-scopes-fine"))]


async def _way_in(api: Api, app_token: str, http: HttpMode | None) -> Finding:
    if http and http.signing_secret.strip():
        address = f"{http.server.host}:{http.server.port}"
        return Finding(Verdict.FINE, Phrase("slack-http-fine", address=address, path=REQUEST_PATH))
    if http or not app_token:
        return Finding(Verdict.FAILURE, Phrase("slack-no-way-in"), Phrase("slack-no-way-in-fix"))
    try:
        await api.web.apps_connections_open(app_token=app_token)  # the URL is not used, so no event is taken
    except (PlatformError, ValueError) as error:
        return _failed(error, "SLACK_APP_TOKEN", "slack-app-token-refused", Phrase("slack-app-token-fix"))
    return Finding(Verdict.FINE, Phrase("slack-app-token-fine"))


def _failed(error: Exception, setting: str, refused: str, fix: Phrase) -> Finding:
    # A ValueError is for a token that no header can carry, and may quote it.
    cause = "invalid_auth" if isinstance(error, ValueError) else str(error).removeprefix("Slack: ")
    if isinstance(error, Rejected | ValueError) and not cause.startswith("HTTP"):
        return Finding(Verdict.FAILURE, Phrase(refused, cause=cause), fix)
    verdict = Verdict.WARNING if isinstance(error, Throttled) else Verdict.FAILURE
    return Finding(
        verdict, Phrase("slack-unreachable", setting=setting, cause=cause), Phrase("slack-unreachable-fix")
    )
