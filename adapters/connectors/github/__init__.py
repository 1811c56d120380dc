"""GitHub: the issues and pull requests of the repositories that the owner has named."""

import asyncio
import re
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field, SecretStr, field_validator

from adapters.addresses import web_address
from adapters.plugins.api import Api
from core.connectors.toolbox import Effect, Item
from core.richtext import excerpt
from core.texts import Phrase, Refusal

if TYPE_CHECKING:
    from adapters.connectors.github.repositories import Repositories


class Settings(BaseModel):
    repos: list[str] = Field(min_length=1, description="The repositories to use: `owner/name,…`.")
    token: SecretStr | None = Field(None, description="Without it, public repositories can only be read.")
    api_url: str = Field(
        "https://api.github.com", description="For Enterprise Server: `https://HOST/api/v3`."
    )

    @field_validator("repos")
    @classmethod
    def _names(cls, repos: list[str]) -> list[str]:
        found = [
            re.fullmatch(r"(?:https://[\w.:-]+/)?([\w-]+/(?!\.+$)[\w.-]+?)(?:\.git)?/?", one) for one in repos
        ]
        if not all(found):
            raise ValueError("write each repository as owner/name")
        return list(dict.fromkeys(one[1] for one in found if one))

    @field_validator("api_url")
    @classmethod
    def _address(cls, text: str) -> str:
        if not (url := web_address(text)) or url.user:
            raise ValueError("write an http or https address, without a password")
        return text


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    token = settings.token.get_secret_value().strip() if settings.token else None
    choice = Field(json_schema_extra={"enum": list(settings.repos)})
    by_name = {name.lower(): name for name in settings.repos}

    @cache
    def build() -> "Repositories":
        from adapters.connectors.github.client import Client
        from adapters.connectors.github.repositories import Repositories

        return Repositories(Client(settings.api_url, token))

    github = partial(asyncio.to_thread, build)

    def allowed(repo: str) -> str:
        if repo.lower() not in by_name:
            raise Refusal("github-unlisted", repo=excerpt(repo, 100), repos=", ".join(settings.repos))
        return by_name[repo.lower()]

    reader = partial(api.tool, effect=Effect.READS, roles=("researcher", "coder", "tester"))
    writer = partial(api.tool, effect=Effect.WRITES, roles=("coder", "tester"))

    @reader("list", Phrase("about-github-list"))
    async def listing(
        repo: Annotated[str, choice],
        kind: Literal["all", "issues", "pulls"] = "all",
        state: Literal["open", "closed", "all"] = "open",
        words: str = "",
    ) -> str:
        return await (await github()).listing(allowed(repo), kind, state, words)

    @reader("read", Phrase("about-github-read"))
    async def read(repo: Annotated[str, choice], number: Annotated[int, Field(ge=1)]) -> str:
        return await (await github()).read(allowed(repo), number)

    async def news(repo: str) -> list[Item]:
        return await (await github()).news(repo)

    for name in settings.repos:
        api.source(name, Phrase("about-github-source", name=name))(partial(news, name))

    if not token:
        return

    @writer("comment", Phrase("about-github-comment"))
    async def comment(repo: Annotated[str, choice], number: Annotated[int, Field(ge=1)], text: str) -> str:
        return await (await github()).post(allowed(repo), f"issues/{number}/comments", body=text)

    @writer("open_issue", Phrase("about-github-open-issue"))
    async def open_issue(repo: Annotated[str, choice], title: str, text: str) -> str:
        return await (await github()).post(allowed(repo), "issues", title=title, body=text)

    @writer("open_pull", Phrase("about-github-open-pull"), roles=("coder",))
    async def open_pull(repo: Annotated[str, choice], head: str, base: str, title: str, text: str) -> str:
        return await (await github()).post(
            allowed(repo), "pulls", head=head, base=base, title=title, body=text
        )
