"""The database, and the workers that share it."""

from pydantic import Field, SecretStr

from bots.settings.home import HomeSettings


class DatabaseSettings(HomeSettings):
    database_url: SecretStr | None = Field(
        None, description="Default: SQLite in the data folder. `postgresql://…` needs the `postgres` extra."
    )
    run_works: bool = Field(
        True, description="With PostgreSQL, `off` leaves all turns to `chancery worker` processes."
    )
    worker_conversations: int = Field(1000, ge=1, description="How many one worker attends to at a time.")

    @property
    def database(self) -> str:
        return (
            self.database_url.get_secret_value()
            if self.database_url
            else f"sqlite:///{self.home / 'chancery.db'}"
        )

    @property
    def has_postgres(self) -> bool:
        return self.database.startswith("postgres")
