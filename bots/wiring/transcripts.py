"""Builds the readers of finished transcripts from the settings."""

from pydantic import SecretStr

from adapters.transcripts import TranscriptSources
from adapters.transcripts.accounts import Account
from bots.settings import Settings
from core.meetings.transcripts import Transcripts


def transcripts_for(settings: Settings) -> Transcripts:
    """Files need no setting, and a call whose account is not set up is refused with what to set."""
    google = Account(
        service="Google Meet",
        prefix="CHANCERY_MEET",
        api_url=settings.meet_api_url,
        token_url=settings.meet_token_url,
        token_file=settings.home / "tokens" / "meet",
        client_id=settings.meet_client_id or "",
        client_secret=_told(settings.meet_client_secret),
        refresh_token=_told(settings.meet_refresh_token),
    )
    # A refresh token tells its own organization; an application's secret does not.
    tenant = settings.teams_tenant or (settings.teams_refresh_token and "organizations")
    microsoft = Account(
        service="Microsoft Teams",
        prefix="CHANCERY_TEAMS",
        api_url=settings.teams_api_url,
        token_url=f"{settings.teams_login_url}/{tenant}/oauth2/v2.0/token" if tenant else "",
        token_file=settings.home / "tokens" / "teams",
        client_id=settings.teams_client_id or "",
        client_secret=_told(settings.teams_client_secret),
        refresh_token=_told(settings.teams_refresh_token),
        user=settings.teams_user or "",
    )
    return TranscriptSources(google, microsoft)


def _told(secret: SecretStr | None) -> str:
    return secret.get_secret_value().strip() if secret else ""
