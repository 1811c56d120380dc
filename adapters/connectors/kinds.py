"""Kinds of setting that connectors share."""

from typing import Annotated

from pydantic import AfterValidator

from adapters.addresses import web_address


def _web(url: str) -> str:
    if not web_address(url):
        raise ValueError("it should be an http or https address")
    return url


WebAddress = Annotated[str, AfterValidator(_web)]
