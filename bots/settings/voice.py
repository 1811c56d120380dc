"""Speech recognition's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from bots.settings.addresses import ServiceUrl
from bots.settings.home import HomeSettings

SERVED_MODEL = "whisper-1"


def _fits_a_header(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it should hold only Latin letters, digits and punctuation")
    return SecretStr(text)


class VoiceSettings(HomeSettings):
    voice_url: ServiceUrl | None = Field(
        None,
        description="An OpenAI-compatible service that transcribes [voice messages](voice.md), with `/v1`."
        " Default: Whisper on this machine, if the `voice` extra is installed.",
    )
    voice_key: Annotated[SecretStr, AfterValidator(_fits_a_header)] | None = Field(
        None, description="That service's key, if it wants one."
    )
    voice_model: str | None = Field(
        None,
        description=f"The service's model, by default `{SERVED_MODEL}`. Without a service, a Whisper's name"
        " on Hugging Face or a folder, by default chosen for the hardware; `off` runs none.",
    )
    voice_minutes: float = Field(
        15, gt=0, le=240, description="The longest recording that is transcribed on this machine."
    )
