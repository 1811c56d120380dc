"""One try of a call on its host, and what it has cost."""

import asyncio
import time
from collections.abc import Callable

from core.model.calls import Call
from core.model.port import Answer, ModelBlind, ModelResting, Request, is_cloud
from core.model.window import Window
from core.tally import Counted, Tally, Timed
from core.usage.ledger import Ledger
from core.usage.records import Spent


async def metered(
    call: Call, request: Request, on_text: Callable[[str], None], window: Window, tally: Tally, ledger: Ledger
) -> Answer:
    """It is counted however it ends, unless the model was not even asked."""
    started, outcome = time.monotonic(), "failed"
    pieces: list[str] = []
    answer, was_asked = None, True

    def heard(piece: str) -> None:
        if not pieces:
            call.claim.reading = max(call.claim.reading, time.monotonic() - started)
        pieces.append(piece)
        on_text(piece)

    try:
        answer = await call.model.answer(request, heard, call.host)
        outcome = "answered"
        return answer
    except asyncio.CancelledError:
        outcome = "cancelled"
        raise
    except (ModelResting, ModelBlind):
        was_asked = False
        raise
    finally:
        call.took = time.monotonic() - started
        if was_asked:
            spent = _spent(window, request, answer or Answer("".join(pieces)), outcome, call.took)
            call.prompt_size, model = spent.prompt_tokens, call.model
            tally.count(Counted.MODEL_CALLS, outcome)
            tally.time(Timed.MODEL_CALL, outcome, call.took)
            ledger.note(call.claim.conversation, call.agent.value, model.name, spent, cloud=is_cloud(model))


def _spent(window: Window, request: Request, answer: Answer, outcome: str, seconds: float) -> Spent:
    read, written = answer.prompt_tokens, answer.answer_tokens
    # One that fails before its first word is taken to have read nothing.
    is_estimated = not (read and written) and (bool(answer.text) or outcome != "failed")
    if is_estimated:
        read, written = read or window.count_prompt(request.messages), written or window.count(answer.text)
    return Spent(1, outcome == "failed", outcome == "cancelled", read, written, is_estimated, seconds)
