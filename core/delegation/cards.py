"""An action as its owner sees it: every argument, whole, with nothing that could hide."""

import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from core.delegation.journal import Fate
from core.delegation.links import known_to, only_known
from core.delegation.records import Action, Mission
from core.replies import Button, File, Reply
from core.richtext import RichText, Style, excerpt
from core.texts import Phrase
from core.times import local_time

LONGEST_SHOWN = 2500  # characters; with the rest of the card they fit one message

# Letters, marks and symbols by their category, which nevertheless show nothing; and our own bracket.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef⟨]"
)


def card(
    mission: Mission,
    action: Action,
    language: str,
    zone: str,
    *,
    can_decide: bool = True,
    is_copied: bool = False,
) -> Reply:
    order, label, is_waiting = mission.order, action.label, action.fate is Fate.WAITING
    steps = mission.journal.steps
    place = next(place for place, step in enumerate(steps) if step.action == action.id)
    whole = written_out(action.arguments)
    file = File(f"{label}.txt", whole.encode()) if len(whole) > LONGEST_SHOWN else None
    # The model's reason is left out: a page could have dictated it.
    head = [
        Phrase("action-title", label=label, tool=visible(action.tool), fate=fate_of(action.fate)),
        Phrase(
            "action-origin",
            label=mission.label,
            role=order.role_name,
            name=Phrase("action-by-heartbeat") if order.unprompted else mission.person.name,
            task=visible(excerpt(order.task, 300)),
        ),
    ]
    notes = [Phrase("action-in-file", name=file.name, length=len(whole))] if file else []
    buttons: tuple[Button, ...] = ()
    if is_waiting:
        notes.append(Phrase("action-concern", concern=str(steps[place].concern)))
        if order.unprompted or any(step.result for step in steps[:place]):
            notes.append(Phrase("action-after-reading"))
        until = f"{local_time(action.expires, zone)} ({zone})"
        notes.append(Phrase("action-how" if can_decide else "action-awaits", label=label, until=until))
        notes += [Phrase("action-copied")] * is_copied
    if is_waiting and can_decide:
        buttons = (
            Button(Phrase("button-action-approve").plain(language), f"/approve {label}"),
            Button(Phrase("button-action-reject").plain(language), f"/delegate reject {label}"),
        )
    shown = RichText.of(whole[: LONGEST_SHOWN // 2] + " …" if file else whole, Style.PRE)
    first, last = (RichText.join("\n", (one.rich(language) for one in lines)) for lines in (head, notes))
    first = only_known(first, known_to(mission))  # the heartbeat's model may have written the task
    return Reply(RichText.join("\n\n", (first, shown, last)), buttons, file)


def fate_of(fate: Fate) -> Phrase:
    return Phrase("action-fate", fate=fate.value)


def written_out(arguments: Mapping[str, Any]) -> str:
    """A text's lines are marked, so that none can pass for another argument."""
    lines = []
    for name, value in arguments.items():
        if isinstance(value, str) and "\n" in value:
            lines += [f"{visible(name)}:", *(f"│ {visible(line)}" for line in value.split("\n"))]
        else:
            written = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
            lines.append(f"{visible(name)}: {visible(written)}")
    return "\n".join(lines)


def visible(line: str) -> str:
    end = len(line.rstrip(" "))
    return "".join(
        f"⟨U+{ord(one):04X}⟩" if place >= end or _is_unseen(one) else one for place, one in enumerate(line)
    )


def _is_unseen(character: str) -> bool:
    return character != " " and (unicodedata.category(character)[0] in "CZ" or bool(_BLANK.match(character)))
