"""The language models, and their servers."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import NoDecode

from bots.settings.home import HomeSettings
from bots.settings.values import Secrets, Words
from core.model.roles import Agent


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


def _one_model(name: str) -> str:
    if not re.fullmatch(r"\w+:[^\s,]+", name.strip()):
        raise ValueError(f"{name!r} should be one model's name, such as ollama:NAME or mistral:NAME")
    return name.strip()


class OllamaSettings(HomeSettings):
    ollama_host: Words = Field(
        (),
        alias="OLLAMA_HOST",
        description="Ollama's address; [several](models.md#several-hosts) share the work.",
    )
    private_ollama: bool = Field(
        False, description="`on` uses the private Ollama even if another is running."
    )


class LanguageModelSettings(OllamaSettings):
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
    fallback_model: Annotated[str, AfterValidator(_one_model)] | None = Field(
        None,
        description="[Answers when the model cannot](models.md#a-fallback-model). If it is a cloud's, text"
        " then goes there. Default: none.",
    )
    context_tokens: int = Field(8192, ge=1024, description="The model's window.")
    model_concurrency: int = Field(4, ge=1, description="Calls in flight per model host.")
    model_timeout: float = Field(
        600, gt=0, description="Seconds of silence after which a model counts as down."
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
