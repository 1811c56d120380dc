"""Settings, from the environment, `.env` or the data folder. Their descriptions are the docs' reference."""

import os
import re
from typing import Annotated, Literal
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import NoDecode
from tzlocal import get_localzone_name

from bots.code_settings import CodeSettings
from bots.delegation_settings import DelegationSettings
from bots.heartbeat_settings import HeartbeatSettings
from bots.image_settings import ImageSettings
from bots.meeting_settings import MeetingSettings
from bots.plugin_settings import PluginSettings
from bots.setting_types import Allowed, Commas, Owner, address_or_off, listening_address, public_url
from bots.setting_types import split_address as split_address
from bots.settings_file import HomeSettings
from bots.transcript_settings import TranscriptSettings
from bots.usage_settings import UsageSettings
from bots.voice_settings import VoiceSettings
from core.model.roles import Agent
from core.texts import Refusal

PAGE_ADDRESS = "127.0.0.1:8765"

# Libraries read these from the environment themselves.
_FOREIGN_TOKENS = ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN")
_FOREIGN_URLS = re.compile(r"HF_ENDPOINT|(HTTPS?|ALL)_PROXY", re.IGNORECASE)
_LONGEST_WORD = 12


def _by_role(value: object) -> object:
    if not isinstance(value, str):
        return value
    models: dict[str, str] = {}
    for item in filter(None, map(str.strip, value.split(","))):
        found = re.fullmatch(r"(\w+)\s*=\s*(\w+:\S+)", item)
        if not found or (role := found[1].lower()) not in tuple(Agent):
            raise ValueError(
                f"{item!r} should look like lawyer=ollama:NAME; the roles are {', '.join(Agent)}"
            )
        if models.setdefault(role, found[2]) != found[2]:
            raise ValueError(f"{role} is given two models")
    return models


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, OSError) as error:
        raise ValueError(f"{name!r} is not a time zone such as Europe/Berlin") from error


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(url: str) -> bool:
    return bool(re.match(r"https?://(localhost|127(\.\d+){3}|\[::1\])(:|/|$)", url, re.IGNORECASE))


def _shaped(shape: str, complaint: str) -> AfterValidator:
    def check(secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(shape, secret.get_secret_value()):
            raise ValueError(complaint)
        return secret

    return AfterValidator(check)


def _passwords(url: str) -> list[str]:
    """A mere word, such as "chancery", counts only beside its user: it is in documents and replies too."""
    found = re.search(r"([^/:@]*:(?!//)(.+))@", url) or re.search(r"[?&](password=([^&]+))", url)
    if not found:
        return []
    password = found[2]
    is_word = password.isalpha() and len(password) <= _LONGEST_WORD
    return [found[0]] if is_word else [password, unquote(password)]


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except ZoneInfoNotFoundError:
        return "UTC"


def _local_language() -> Literal["ru"] | None:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return "ru" if locale.startswith("ru") else None


class _Language(HomeSettings):
    language: str | None = Field(default_factory=_local_language)


def terminal_language() -> str:
    """For commands that need no other setting, and so must not fail on one."""
    try:
        language = _Language().language
    except (Refusal, OSError, ValueError, RuntimeError):
        language = os.environ.get("CHANCERY_LANGUAGE") or _local_language()
    return "ru" if language == "ru" else "en"


Words = Annotated[tuple[str, ...], NoDecode, Commas]
Secrets = Annotated[tuple[SecretStr, ...], NoDecode, Commas]
TelegramToken = Annotated[SecretStr | None, _shaped(r"\d+:\S+", "it should look like 123456:ABC…")]
WebhookSecret = Annotated[
    SecretStr | None, _shaped(r"[A-Za-z0-9_-]{1,256}", "it takes up to 256 letters, digits, _ and -")
]


class SearchSettings(HomeSettings):
    """All that a search in a file needs, so that it does not fail on another setting."""

    embeddings: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The model for [search](search.md) by meaning: its name on Hugging Face, a folder or"
        " `ollama:NAME`. `off` searches by words alone.",
    )
    ollama_host: Words = Field(
        (),
        alias="OLLAMA_HOST",
        description="Ollama's address; [several](models.md#several-hosts) share the work.",
    )
    private_ollama: bool = Field(
        False, description="`on` uses the private Ollama even if another is running."
    )


class Settings(
    TranscriptSettings,
    MeetingSettings,
    VoiceSettings,
    ImageSettings,
    UsageSettings,
    PluginSettings,
    DelegationSettings,
    HeartbeatSettings,
    CodeSettings,
    SearchSettings,
):
    database_url: SecretStr | None = Field(
        None, description="Default: SQLite in the data folder. `postgresql://…` needs the `postgres` extra."
    )
    run_works: bool = Field(
        True, description="With PostgreSQL, `off` leaves all turns to `chancery worker` processes."
    )
    worker_conversations: int = Field(1000, ge=1, description="How many one worker attends to at a time.")
    owners: Annotated[tuple[Owner, ...], NoDecode, Commas] = Field(
        (), description="`telegram:123,slack:U456`"
    )
    allow: Annotated[tuple[Allowed, ...], NoDecode, Commas] = Field(
        (), description="People admitted without a code, in the same form; `*` admits everyone."
    )
    language: Literal["en", "ru"] | None = Field(
        default_factory=_local_language,
        description="The terminal's language, `en` or `ru`. Default: the locale's.",
    )
    time_zone: Annotated[str, AfterValidator(_zone)] = Field(
        default_factory=_local_zone,
        description="For digests and reminders that name no zone. Default: the machine's.",
    )

    model: str | None = Field(
        None,
        description="`ollama:NAME`, `hf:OWNER/REPO`, `mistral:NAME`, `gemini:NAME` or `openai:NAME`."
        " Default: chosen for the hardware.",
    )
    role_models: Annotated[dict[Agent, str], NoDecode, BeforeValidator(_by_role)] = Field(
        default_factory=dict,
        description="[Roles](models.md#a-model-for-each-role) with a model of their own:"
        " `lawyer=ollama:NAME,summary=ollama:NAME`.",
    )
    context_tokens: int = Field(8192, ge=1024, description="The model's window.")
    model_concurrency: int = Field(4, ge=1, description="Calls in flight per model host.")
    model_timeout: float = Field(
        600, gt=0, description="Seconds of silence after which a model counts as down."
    )
    keep_messages: int = Field(6, ge=1, description="The last messages that are never folded into a summary.")
    idle_seconds: float = Field(
        300, ge=0, description="How long a model host must be unused before background work."
    )
    memory_extraction: bool = Field(
        True, description="`off`: [memory](memory.md) holds only what it is told, and never calls a model."
    )
    mistral_api_key: Secrets = Field(
        (),
        alias="MISTRAL_API_KEY",
        description="For `mistral:` models. Several, separated by commas, [take turns](models.md#keys).",
    )
    google_api_key: Secrets = Field((), alias="GOOGLE_API_KEY", description="For `gemini:` models. Likewise.")
    openai_api_key: Secrets = Field(
        (), alias="OPENAI_API_KEY", description="For `openai:` models, if the server wants one. Likewise."
    )
    mistral_url: str | None = Field(
        None, alias="MISTRAL_BASE_URL", description="Another address for Mistral, with `/v1`."
    )
    gemini_url: str | None = Field(
        None, alias="GOOGLE_GEMINI_BASE_URL", description="Another address for Gemini."
    )
    openai_url: str | None = Field(
        None, alias="OPENAI_BASE_URL", description="An OpenAI-compatible server, with `/v1`."
    )

    telegram_bot_token: TelegramToken = Field(None, alias="TELEGRAM_BOT_TOKEN", description="From BotFather.")
    telegram_api_url: str | None = Field(None, description="Another Bot API server's base, without `/bot…`.")
    telegram_webhook_url: str | None = Field(
        None, pattern=r"^https?://\S+$", description="Where Telegram posts updates. Default: long polling."
    )
    telegram_webhook_secret: WebhookSecret = Field(
        None, description="Letters, digits, `_` and `-`. Default: derived from the token."
    )
    slack_bot_token: SecretStr | None = Field(None, alias="SLACK_BOT_TOKEN", description="`xoxb-…`")
    slack_app_token: SecretStr | None = Field(
        None, alias="SLACK_APP_TOKEN", description="`xapp-…`, for Socket Mode."
    )
    slack_signing_secret: SecretStr | None = Field(
        None, alias="SLACK_SIGNING_SECRET", description="For HTTP mode, used when there is no app token."
    )
    slack_api_url: str | None = Field(None, description="Another address for Slack's API, ending in `/api/`.")
    listen: Annotated[str, AfterValidator(listening_address)] = Field(
        "127.0.0.1:8080", description="Where the Telegram webhook, Slack's HTTP mode and plugins listen."
    )
    health: Annotated[str, AfterValidator(address_or_off)] = Field(
        "127.0.0.1:9464", description="Where `chancery run` serves `/health` and `/metrics`, or `off`."
    )
    web_listen: Annotated[str, AfterValidator(address_or_off)] | None = Field(
        None,
        description="Where [the web page](web.md) is served, or `off`. Default: `127.0.0.1:8765`, or any"
        " free port if that is taken and no public address is set.",
    )
    web_url: Annotated[str, AfterValidator(public_url)] | None = Field(
        None, description="The web page's public address, for links. Default: where it listens."
    )
    rate_limits: bool = Field(
        True,
        description="`off` lifts send pacing and per-person limits, for benchmarks; a 429 is still obeyed.",
    )
    messages_per_minute: int = Field(30, ge=1, description="How many one person may send.")
    paste_seconds: float = Field(
        2, ge=0, description="How long a long paste or an album waits for its next piece."
    )

    @model_validator(mode="after")
    def _tokens_are_usable(self) -> "Settings":
        if bool(self.slack_bot_token) != bool(self.slack_app_token or self.slack_signing_secret):
            raise ValueError("Slack needs SLACK_BOT_TOKEN, and SLACK_APP_TOKEN or SLACK_SIGNING_SECRET")
        return self

    @model_validator(mode="after")
    def _page_has_its_own_port(self) -> "Settings":
        is_posted_to = self.telegram_webhook_url or (self.slack_bot_token and not self.slack_app_token)
        page = split_address(self.web_listen)[1] if self.web_listen and self.web_listen != "off" else 0
        if is_posted_to and page and page == split_address(self.listen)[1]:
            raise ValueError("CHANCERY_WEB_LISTEN needs another port than CHANCERY_LISTEN")
        return self

    @property
    def database(self) -> str:
        return (
            self.database_url.get_secret_value()
            if self.database_url
            else f"sqlite:///{self.home / 'chancery.db'}"
        )

    @property
    def secrets(self) -> list[str]:
        """Every value that must not be shown."""
        held = (one for _, value in self for one in (value if isinstance(value, tuple) else [value]))
        secrets = [one.get_secret_value() for one in held if isinstance(one, SecretStr)]
        secrets += filter(None, map(os.environ.get, _FOREIGN_TOKENS))
        if self.telegram_bot_token:  # in a URL its colon may be escaped
            secrets.append(self.telegram_bot_token.get_secret_value().partition(":")[2])
        urls = [self.database, *self.ollama_host]
        urls += [value for name, value in self if name.endswith("_url") and isinstance(value, str)]
        urls += [value for name, value in os.environ.items() if _FOREIGN_URLS.fullmatch(name)]
        return secrets + [password for url in urls for password in _passwords(url)]

    @property
    def health_address(self) -> tuple[str, int] | None:
        return None if self.health == "off" else split_address(self.health)

    @property
    def has_postgres(self) -> bool:
        return self.database.startswith("postgres")

    @property
    def has_messengers(self) -> bool:
        return bool(self.telegram_bot_token or self.slack_bot_token)

    @classmethod
    def variable(cls, field: str) -> str:
        """The environment variable behind a field or its alias."""
        known = cls.model_fields.get(field)
        return (known.alias or f"CHANCERY_{field.upper()}") if known else field
