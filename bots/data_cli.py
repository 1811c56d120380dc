"""The subcommands that copy, export and erase stored data."""

import typer

app = typer.Typer()
