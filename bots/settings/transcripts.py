"""The accounts through which Meet's and Teams' finished transcripts are read."""

from pydantic import Field, SecretStr

from bots.settings.addresses import ServiceUrl
from bots.settings.home import HomeSettings


class TranscriptSettings(HomeSettings):
    meet_client_id: str | None = Field(
        None, description="The OAuth client that reads [Meet's transcripts](transcripts.md#google-meet)."
    )
    meet_client_secret: SecretStr | None = Field(None, description="Its secret.")
    meet_refresh_token: SecretStr | None = Field(None, description="For the account whose calls are read.")
    meet_api_url: ServiceUrl = Field("https://meet.googleapis.com/v2", description="The Meet REST API.")
    meet_token_url: ServiceUrl = Field(
        "https://oauth2.googleapis.com/token", description="Where Google issues tokens."
    )
    teams_tenant: str | None = Field(
        None,
        pattern=r"^[\w.-]+$",
        description="The id or domain of the organization whose"
        " [Teams transcripts](transcripts.md#microsoft-teams) are read.",
    )
    teams_client_id: str | None = Field(None, description="The application registered there.")
    teams_client_secret: SecretStr | None = Field(None, description="Its secret, if it has one.")
    teams_refresh_token: SecretStr | None = Field(
        None, description="For the account whose calls are read. Default: the application acts by itself."
    )
    teams_user: str | None = Field(
        None,
        pattern=r"^[0-9a-fA-F-]{36}$",
        description="The object id of the person whose calls an application reads by itself."
        " Default: the organizer that a long link names.",
    )
    teams_api_url: ServiceUrl = Field("https://graph.microsoft.com/v1.0", description="Microsoft Graph.")
    teams_login_url: ServiceUrl = Field(
        "https://login.microsoftonline.com", description="Where Microsoft issues tokens, without the tenant."
    )
