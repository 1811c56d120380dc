"""Builds the way to the models from the settings."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing

from pydantic import SecretStr

from adapters.models import ModelRegistry, ModelSettings
from bots.settings import Settings
from core.model.caller import Caller
from core.model.port import SetupScreen
from core.peers import Peers
from core.secrecy import Secrets
from core.tally import Tally


@asynccontextmanager
async def open_models(
    settings: Settings, screen: SetupScreen, peers: Peers, tally: Tally, secrets: Secrets, *, patient: bool
) -> AsyncIterator[tuple[ModelRegistry, Caller]]:
    own = model_settings(settings)
    async with ModelRegistry(own, screen, peers=peers) as models:
        caller = Caller(
            models,
            idle_after=settings.idle_seconds,
            patient=patient,
            tally=tally,
            secrets=secrets,
            concurrency=own.concurrency,
            roles=own.roles,
            peers=peers,
            fallback=own.fallback,
        )
        with closing(caller.scheduler):
            yield models, caller


def model_settings(settings: Settings) -> ModelSettings:
    return ModelSettings(
        home=settings.home,
        default=settings.model,
        ollama_hosts=settings.ollama_host,
        usual_ollama=None if settings.private_ollama else ModelSettings.usual_ollama,
        mistral_keys=_revealed(settings.mistral_api_key),
        google_keys=_revealed(settings.google_api_key),
        openai_keys=_revealed(settings.openai_api_key),
        mistral_url=settings.mistral_url,
        gemini_url=settings.gemini_url,
        openai_url=settings.openai_url,
        context_tokens=settings.context_tokens,
        concurrency=settings.model_concurrency,
        timeout=settings.model_timeout,
        roles=settings.role_models,
        fallback=settings.fallback_model,
        time_zone=settings.time_zone,
    )


def _revealed(secrets: Sequence[SecretStr]) -> tuple[str, ...]:
    return tuple(secret.get_secret_value() for secret in secrets)
