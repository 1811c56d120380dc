"""What the app asks of Slack: one list for the manifest and for `chancery doctor`."""

from typing import Any
from urllib.parse import urlsplit

from core.texts import Phrase, Refusal

SLASH_COMMAND = "/chancery"
REQUEST_PATH = "/slack/events"
DEFAULT_NAME, LONGEST_NAME = "Chancery", 35

# Each scope, with the events that it lets the app subscribe to.
NEEDED: dict[str, tuple[str, ...]] = {
    "app_mentions:read": ("app_mention",),
    "channels:history": ("message.channels",),
    "chat:write": (),
    "commands": (),
    "files:read": (),
    "files:write": (),
    "groups:history": ("message.groups",),
    "im:history": ("message.im",),
    "im:write": (),
    "mpim:history": ("message.mpim",),
    "users:read": (),
}
# Without these, Home lists no channel's documents, and a move or a removal goes unannounced.
WANTED: dict[str, tuple[str, ...]] = {
    "channels:read": ("channel_id_changed", "channel_left", "member_joined_channel"),
    "groups:read": ("group_left",),
    "mpim:read": (),
}
UNSCOPED_EVENTS = ("app_home_opened",)

# One of Slack's own names (/search, /status, /rename, /join, /remind…) makes it refuse the whole manifest.
ALIASES = ("draft", "revise", "review", "outline", "proposals", "doc", "digest")


def manifest(*, name: str = DEFAULT_NAME, aliases: bool = False, url: str | None = None) -> dict[str, Any]:
    """`url` is the public request URL for HTTP mode; without one the app uses Socket Mode."""
    if not 0 < len(name := name.strip()) <= LONGEST_NAME:
        raise Refusal("slack-name-unfit", limit=LONGEST_NAME)
    # Slack makes a username of the bot's name, and refuses the manifest if that is not in Latin letters.
    bot_name = name if name.isascii() else DEFAULT_NAME
    url = _request_url(url) if url else None
    scopes = NEEDED | WANTED
    events = sorted({*UNSCOPED_EVENTS, *(event for own in scopes.values() for event in own)})
    commands = [(SLASH_COMMAND, Phrase("slack-command-about").plain(), "help | doc new | draft 5 shorter")]

    def to(*keys: str) -> dict[str, str]:
        return dict.fromkeys(keys, url) if url else {}

    return {
        "display_information": {"name": name, "description": Phrase("slack-app-about").plain()},
        "features": {
            "bot_user": {"display_name": bot_name, "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [
                {"command": command, "description": about, "should_escape": False}
                | ({"usage_hint": hint} if hint else {})
                | to("url")
                for command, about, hint in commands + (_aliases() if aliases else [])
            ],
        },
        "oauth_config": {"scopes": {"bot": sorted(scopes)}},
        "settings": {
            "socket_mode_enabled": not url,
            "token_rotation_enabled": False,
            "interactivity": {"is_enabled": True, **to("request_url", "message_menu_options_url")},
            "event_subscriptions": {"bot_events": events, **to("request_url")},
        },
    }


def _aliases() -> list[tuple[str, str, str]]:
    from core.commands.catalog import built_in  # slow to import, and needed only here

    commands = built_in().commands
    return [(f"/{name}", commands[name].summary.plain(), commands[name].arguments) for name in ALIASES]


def _request_url(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Refusal("slack-url-unfit") from None
    if parts.scheme not in ("https", "http") or not parts.hostname:
        raise Refusal("slack-url-unfit")
    return url if parts.path.strip("/") else parts._replace(path=REQUEST_PATH).geturl()
