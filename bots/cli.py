"""The `chancery` command. Each subcommand imports what it needs, so that `--help` is instant."""

import gc
import io
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bots import data_cli, document_cli
from bots.console import carry_out, read_settings, refusing_plainly
from bots.logs import guard_stderr
from bots.settings import Settings
from bots.signals import exit_on_signals
from core.texts import Phrase, Refusal

app = typer.Typer(
    help="A self-hosted AI team that drafts and keeps long documents in Telegram and Slack.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(document_cli.app, name="doc")
app.add_typer(data_cli.app)


@app.command()
def run() -> None:
    """Serve every configured platform and the scheduler; with none, open the terminal chat."""
    exit_on_signals()
    settings = read_settings()
    _serve(settings, chat=not settings.has_messengers)


@app.command()
def chat() -> None:
    """Open the terminal chat. From a pipe: a message per line, plain replies."""
    exit_on_signals()
    _serve(read_settings(), chat=True)


@app.command()
def worker() -> None:
    """Run the turns and jobs that `chancery run` takes in. Needs PostgreSQL; start any number."""
    exit_on_signals()
    _serve(read_settings(), chat=False, only_work=True)


@app.command()
def setup(
    manifest: Annotated[
        bool, typer.Option("--manifest", help="Only print the Slack app's manifest.")
    ] = False,
    aliases: Annotated[bool, typer.Option("--aliases", help="Add short commands such as /draft.")] = False,
    url: Annotated[str | None, typer.Option(help="The public address for Slack's HTTP mode.")] = None,
    name: Annotated[str, typer.Option(help="The Slack app's name.")] = "Chancery",
) -> None:
    """Ask for tokens, owners and the model, check and save them, and print the Slack manifest."""
    from bots.setup.manifest import manifest_text

    with refusing_plainly():
        text = manifest_text(name, aliases, url)
        if manifest:
            typer.echo(text)
            return
        from bots.setup.interview import set_up

        raise typer.Exit(not set_up(text))


@app.command()
def doctor(
    as_json: document_cli.AsJson = False,
    timeout: Annotated[int, typer.Option(min=1, help="Seconds that each check may take.")] = 45,
) -> None:
    """Check the settings, tokens, database and model, and say how to fix each failure. Exits 1 on one."""
    from bots.doctor.rounds import consult

    raise typer.Exit(not consult(as_json=as_json, seconds=timeout))


@app.command()
def health() -> None:
    """Print the running bot's health as JSON. Exits 1 if it cannot do its work, or does not answer."""
    from bots.monitoring.asking import ask_health

    with refusing_plainly():
        healthy, said = ask_health(read_settings())
    typer.echo(said)
    raise typer.Exit(not healthy)


@app.command()
def route() -> None:
    """Print how the Coordinator's rules read each line of standard input, as JSON. Needs no model."""
    from core.routing import read_request

    for line in sys.stdin.buffer:
        reading = read_request(line.decode("utf-8-sig", errors="replace").strip())
        typer.echo(json.dumps({"route": reading.route, "section": reading.section}, ensure_ascii=False))


@app.command("eval")
def evaluate(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Labelled requests or questions (.jsonl), documents, or folders of these (./code for one of"
            " that name). Or `code`, and any of its tasks: discount, ranges, todo."
        ),
    ] = None,
    as_json: document_cli.AsJson = False,
) -> None:
    """Measure routing, search and prompt size on your files, or on samples; `eval code [TASK]` tries the
    code team on your model, with hidden tests. Exits 1 on a missed target.
    """
    if paths and paths[0] == "code":
        _evaluate_code(paths[1:], as_json)
    from bots.evaluation.suite import figures

    measured = []
    try:
        for figure in figures([Path(path) for path in paths or []]):
            measured.append(figure)
            if not as_json:
                typer.echo(figure)
    except (ValueError, OSError, Refusal) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(document_cli.UNREADABLE) from error
    if as_json:
        typer.echo(json.dumps(list(map(asdict, measured)), ensure_ascii=False, indent=2))
    raise typer.Exit(not all(figure.met for figure in measured))


@app.command()
def pair(code: str) -> None:
    """Admit the person who was given CODE. Works while the bot runs."""
    from bots.home import prepare
    from core.access.rules import redeem
    from core.times import utc_now
    from storage.database import open_database

    async def admit() -> None:
        prepare(settings.home)
        async with open_database(settings.database) as store, store.writing() as records:
            admitted = await redeem(records, code, utc_now())
        typer.echo(
            Phrase("pair-done", name=admitted.name, key=admitted.person).plain(settings.language or "en")
        )

    settings = read_settings()
    carry_out(settings, admit())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Russian must survive a C locale
    guard_stderr()
    app()


def _evaluate_code(tasks: list[str], as_json: bool) -> NoReturn:
    from bots.evaluation.code.command import evaluate

    raise typer.Exit(evaluate(tasks, read_settings(), as_json=as_json))


def _serve(settings: Settings, *, chat: bool, only_work: bool = False) -> None:
    gc.disable()  # collecting takes a quarter of the time that the imports do, and finds nothing
    from bots.serving import serve, serve_with_others

    if settings.telegram_bot_token and not chat:
        import adapters.telegram  # noqa: F401 (the slowest of them)
    gc.freeze()
    gc.set_threshold(20_000)  # most of what a turn makes is then gone before it is looked at
    gc.enable()
    carry_out(
        settings, serve_with_others(settings, may_lead=False) if only_work else serve(settings, chat=chat)
    )
