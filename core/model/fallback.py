"""When another model may answer for one that has failed, and what is then said."""

import time
from dataclasses import dataclass

from core.model.port import ChatModel, ModelDown, ModelFailure, remoteness
from core.texts import Phrase, Refusal

# Besides an outage. Any other failure comes from the request, or from one poor answer.
_CANNOT_SERVE = ("model-key-refused", "model-forbidden", "model-no-memory", "model-unknown")


@dataclass(frozen=True)
class Outage:
    """The last call to a model failed. It is left alone for as long as that took to find out."""

    failure: ModelFailure
    until: float

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self.until


def is_outage(failure: ModelFailure) -> bool:
    return isinstance(failure, ModelDown) or failure.phrase.name in _CANNOT_SERVE


def may_stand_in(other: ChatModel, own: ChatModel | None, *, chosen: bool) -> bool:
    """A chat may have been given a local model just to keep its text from a cloud. `own` None: not known."""
    if own and own.name == other.name:
        return False
    return not chosen or remoteness(other) <= (remoteness(own) if own else 0)


def both_failed(first: ModelFailure, second: Refusal) -> ModelFailure:
    kind = ModelDown if isinstance(first, ModelDown) or isinstance(second, ModelDown) else ModelFailure
    failure = kind("model-both-failed", first=first.phrase, second=second.phrase)
    outages = [one.lasts for one in (first, second) if isinstance(one, ModelDown)]
    if isinstance(failure, ModelDown) and all(outages):
        failure.lasts = min(filter(None, outages))
    return failure


def stood_in(cause: Phrase, other: ChatModel, usual: ChatModel, prompt_size: int) -> Phrase:
    # Estimates run high, so a prompt that was cut to fit may fill well under half of the window.
    is_tight = other.window < usual.window and 3 * prompt_size > other.window
    return Phrase("model-stood-in-tight" if is_tight else "model-stood-in", name=other.name, cause=cause)
