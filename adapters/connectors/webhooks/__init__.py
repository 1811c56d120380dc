"""Signed incoming webhooks. Each is a source, and a delivery is recorded before it is acknowledged."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, SecretStr, model_validator

from adapters.plugins.api import Api, Request
from core.connectors.toolbox import Priority
from core.secrecy import SHORTEST
from core.texts import Phrase


def _long_enough(secret: SecretStr) -> SecretStr:
    if len(secret) < SHORTEST:
        raise ValueError(f"a secret needs at least {SHORTEST} characters")
    return secret


class Settings(BaseModel):
    secrets: dict[str, Annotated[SecretStr, AfterValidator(_long_enough)]] = Field(
        description="[Webhooks](connectors.md#webhooks): `name=secret,…`."
    )
    priorities: dict[str, Priority] = Field(
        default_factory=dict, description="How urgent each is: `name=high,…`. Default: `medium`."
    )

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if unknown := self.priorities.keys() - self.secrets.keys():
            raise ValueError(f"{min(unknown)} is not in CHANCERY_WEBHOOKS_SECRETS")
        return self


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    for name, secret in settings.secrets.items():
        _serve(api, name, secret.get_secret_value(), settings.priorities.get(name, Priority.MEDIUM))


def _serve(api: Api, name: str, secret: str, priority: Priority) -> None:
    from adapters.connectors.webhooks.payloads import summary
    from adapters.connectors.webhooks.signatures import Unsigned, verified_id

    announce = api.announcer(name, Phrase("about-webhooks-source", name=name))

    @api.route("POST", name)
    async def receive(request: Request) -> tuple[int, str]:
        try:
            delivery = verified_id(request, secret, api.now())
        except Unsigned as error:
            return 401, str(error)
        await announce(api.item(delivery, summary(request), priority))
        return 202, "Recorded."
