"""Which calls wait for an owner. Code decides this from where their arguments came from, never a model."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from core.connectors.toolbox import Effect, Tool
from core.delegation.journal import MORE, Brief, Concern, Fate, Journal

LARGEST_COUNT = 100  # a page number or a limit, which has no room for data

_URL = r"\b[a-z][a-z0-9+.-]{0,20}://[^\s<>\"`]+"
_BARE = r"(?<![\w@./:-])(?:[\w-]{1,63}\.){1,10}[\w-]{1,63}(?::\d+)?(?:[/?][^\s<>\"`]*)?"
_IN_TEXT = re.compile(f"{_URL}|{_BARE}", re.IGNORECASE)
_WITH_SCHEME = re.compile(_URL, re.IGNORECASE)
_HOST_LIKE = re.compile(r"//.*|[^\s/]+[.:。][^\s/.]\S*", re.DOTALL)
_NAMES_A_PLACE = re.compile(r"url|uri|link|href|address|host|domain|endpoint|site", re.IGNORECASE)


def concern(brief: Brief, journal: Journal, tool: Tool, arguments: Mapping[str, Any]) -> Concern | None:
    if tool.effect is Effect.READS:
        return None
    if tool.effect is not Effect.ASKS:
        return Concern.WRITES
    vouched = brief.task if brief.is_vouched else ""
    named, places = addresses_in(vouched), _places(arguments)
    if brief.is_private or journal.is_private:
        # Even the choice among a page's links could spell out a secret.
        values = ((name, value) for name, value in _leaves(arguments) if _plain(str(value)) not in named)
        is_harmless = places <= named and all(_is_given(tool, *one, vouched) for one in values)
        return None if is_harmless else Concern.PRIVATE
    return None if places <= named | addresses_in(brief.material) | set(journal.links) else Concern.ADDRESS


def links_after(journal: Journal) -> tuple[str, ...]:
    """With those of the last result. A page vouches only for its own site, and an echo for nothing."""
    call = next(step for step in reversed(journal.steps) if step.tool != MORE and step.fate is Fate.DONE)
    found = addresses_in(journal.steps[-1].result)
    if sites := set(map(_site, _places(call.arguments))):
        found = {link for link in found if _site(link) in sites}
    for _, value in _leaves(call.arguments):
        found -= addresses_in(str(value))
    return tuple(sorted(found.union(journal.links)))


def addresses_in(text: str) -> set[str]:
    """Whole ones only: the beginning of an address is another address."""
    return {one for address in _IN_TEXT.findall(text.replace("](", "] (")) for one in _readings(address)}


def is_among(word: str, addresses: set[str]) -> bool:
    return not addresses.isdisjoint(_readings(word))


def _readings(address: str) -> set[str]:
    marks = len(address) - len(address.rstrip(".,;:!?)]}'»”*"))  # each may be its own, or the sentence's
    return {_plain(address[: len(address) - cut]) for cut in range(min(marks, 5) + 1)}


def _places(arguments: Mapping[str, Any]) -> set[str]:
    places = set()
    for name, value in _leaves(arguments):
        if isinstance(value, str):
            is_place = _NAMES_A_PLACE.search(name) or _HOST_LIKE.fullmatch(value.strip())
            is_place = is_place or _WITH_SCHEME.match(value.strip())
            places |= set(map(_plain, [value] if is_place else _WITH_SCHEME.findall(value)))
    return places


def _is_given(tool: Tool, name: str, value: object, task: str) -> bool:
    if value is None or (isinstance(value, int) and 0 <= value <= LARGEST_COUNT):
        return True
    field = tool.schema.get("properties", {}).get(name)
    if isinstance(field, Mapping) and value in field.get("enum", ()):
        return True
    return bool(re.search(rf"(?<!\w){re.escape(str(value))}(?!\w)", task, re.IGNORECASE))


def _leaves(value: object, name: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping):
        for key, one in value.items():
            if name:  # a nested object's keys may be the model's own words
                yield "", key
            yield from _leaves(one, key or name)
    elif isinstance(value, list):
        for one in value:
            yield from _leaves(one, name)
    else:
        yield name, value


def _plain(address: str) -> str:
    return re.sub(r"^https?://", "", address.strip(), flags=re.IGNORECASE).removesuffix("/")


def _site(address: str) -> str:
    return re.split(r"[/?#]", address)[0].lower().removeprefix("www.")
