"""The `chancery` command: the table of its subcommands, which are written in `bots.console`."""

import io
import sys

import typer

from adapters.messengers import declared
from bots.console import data, documents, evaluation, installation, running
from bots.logs import guard_stderr

_MESSENGERS = " and ".join(kind.title for kind in declared())

app = typer.Typer(
    help=f"A self-hosted AI team that drafts and keeps long documents in {_MESSENGERS}.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(running.run)
app.command()(running.chat)
app.command()(running.worker)
app.command(help=installation.SETUP_HELP)(installation.setup)
app.command()(installation.doctor)
app.command()(installation.health)
app.command()(evaluation.route)
app.command("eval")(evaluation.evaluate)
app.command()(data.pair)
app.command()(data.backup)
app.command()(data.restore)
app.add_typer(documents.app, name="doc")
app.add_typer(data.person_app, name="person")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Russian must survive a C locale
    guard_stderr()
    app()
