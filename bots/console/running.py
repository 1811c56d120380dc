"""The subcommands that run the bot."""

import gc
from importlib import import_module

from bots.console import carry_out, read_settings
from bots.settings import Settings
from bots.signals import exit_on_signals


def run() -> None:
    """Serve every configured platform and the scheduler; with none, open the terminal chat."""
    exit_on_signals()
    settings = read_settings()
    _serve(settings, chat=not settings.messengers)


def chat() -> None:
    """Open the terminal chat. From a pipe: a message per line, plain replies."""
    exit_on_signals()
    _serve(read_settings(), chat=True)


def worker() -> None:
    """Run the turns and jobs that `chancery run` takes in. Needs PostgreSQL; start any number."""
    exit_on_signals()
    _serve(read_settings(), chat=False, only_work=True)


def _serve(settings: Settings, *, chat: bool, only_work: bool = False) -> None:
    gc.disable()  # collecting takes a quarter of the time that the imports do, and finds nothing
    from bots.serving import serve, serve_with_others

    for messenger in [] if chat else settings.messengers:
        import_module(f"adapters.{messenger.name}.platform")
    gc.freeze()
    gc.set_threshold(20_000)  # most of what a turn makes is then gone before it is looked at
    gc.enable()
    carry_out(
        settings, serve_with_others(settings, may_lead=False) if only_work else serve(settings, chat=chat)
    )
