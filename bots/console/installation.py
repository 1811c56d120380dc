"""The subcommands that set an installation up and check it."""

from typing import Annotated

import typer

from adapters.messengers import declared
from bots.console import AsJson, read_settings, refusing_plainly

_APPS = " or ".join(kind.title for kind in declared() if kind.manifest)
SETUP_HELP = f"Ask for tokens, owners and the model, check and save them, and print the {_APPS} manifest."


def setup(
    manifest: Annotated[
        bool, typer.Option("--manifest", help=f"Only print the {_APPS} app's manifest.")
    ] = False,
    aliases: Annotated[bool, typer.Option("--aliases", help="Add short commands such as /draft.")] = False,
    url: Annotated[str | None, typer.Option(help=f"The public address for {_APPS}'s HTTP mode.")] = None,
    name: Annotated[str, typer.Option(help=f"The {_APPS} app's name.")] = "Chancery",
) -> None:
    with refusing_plainly():
        texts = {kind.name: kind.manifest.write(name, aliases, url) for kind in declared() if kind.manifest}
        if manifest:
            typer.echo("\n".join(texts.values()))
            return
        from bots.setup.interview import set_up

        raise typer.Exit(not set_up(texts))


def doctor(
    as_json: AsJson = False,
    timeout: Annotated[int, typer.Option(min=1, help="Seconds that each check may take.")] = 45,
) -> None:
    """Check the settings, tokens, database and model, and say how to fix each failure. Exits 1 on one."""
    from bots.doctor.rounds import consult

    raise typer.Exit(not consult(as_json=as_json, seconds=timeout))


def health() -> None:
    """Print the running bot's health as JSON. Exits 1 if it cannot do its work, or does not answer."""
    from bots.monitoring.asking import ask_health

    with refusing_plainly():
        healthy, said = ask_health(read_settings())
    typer.echo(said)
    raise typer.Exit(not healthy)
