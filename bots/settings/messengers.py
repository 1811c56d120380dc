"""The messengers' settings, gathered from their declarations: `api_url` in `NAME` becomes `NAME_api_url`."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, ValidationError, create_model, model_validator

from adapters.messengers import Messenger, declared
from bots.settings.addresses import Listening
from bots.settings.home import HomeSettings
from bots.settings.values import Mismatch


def _fields(kind: type[Messenger]) -> dict[str, str]:
    """The declaration's name for each, by its name here."""
    return {f"{kind.name}_{name}": name for name in kind.model_fields}


if TYPE_CHECKING:  # so that no code outside its folder can name a messenger's setting
    _Declared = HomeSettings
else:
    _Declared = create_model(
        "_Declared",
        __base__=HomeSettings,
        **{
            ours: (kind.model_fields[theirs].annotation, kind.model_fields[theirs])
            for kind in declared()
            for ours, theirs in _fields(kind).items()
        },
    )


class MessengerSettings(_Declared):
    listen: Listening = Field(
        "127.0.0.1:8080", description="Where plugins listen, and messengers that use a webhook or HTTP mode."
    )

    def messenger(self, kind: type[Messenger]) -> Messenger:
        values = {theirs: getattr(self, ours) for ours, theirs in _fields(kind).items()}
        return kind.model_validate(values, by_name=True)

    @property
    def messengers(self) -> list[Messenger]:
        """Those that are set up."""
        return [one for one in map(self.messenger, declared()) if one.is_set_up]

    @model_validator(mode="after")
    def _each_is_usable(self) -> Self:
        for kind in declared():
            try:
                self.messenger(kind)
            except ValidationError as error:
                complaint = error.errors()[0]["msg"].removeprefix("Value error, ")
                raise Mismatch(complaint, *kind.tokens) from None
        return self
