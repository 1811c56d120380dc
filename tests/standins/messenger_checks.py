"""Runs an adapter against its stand-in, with a list in place of the inbox."""

import asyncio
from contextlib import asynccontextmanager, suppress

from hypothesis import strategies as st

from core.markdown import read_markdown
from tests.standins.messenger import Changes


class Inbox:
    def __init__(self):
        self.events = []
        self.failures = 0
        self._taken = 0
        self._changes = Changes()

    async def receive(self, events):
        if self.failures:
            self.failures -= 1
            raise OSError("The disk is full")
        self.events += events
        self._changes.announce()

    async def next(self):
        assert await self._changes.until(lambda: len(self.events) > self._taken, 10), "No event arrived"
        self._taken += 1
        return self.events[self._taken - 1]


@asynccontextmanager
async def listening(adapter, inbox=None):
    inbox = inbox or Inbox()
    task = asyncio.create_task(adapter.listen(inbox.receive))
    try:
        yield inbox
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


_PIECES = st.sampled_from(
    [
        *("*", "**", "_", "`", "~~", "\n", "\n\n", " ", "# ", "> ", "- ", "3. ", "\n```\n", "\\", "|"),
        *("word ", "слово ", "😀", "a<b & 2*3", "<!channel>", "<@U1>", "&amp;", "**`both`** ", "*a* **b** "),
        *("[a](https://example.org/?a=1&b=2) ", "[`a`](docs/a.md)", "[a](!here)", "[a](http://x:99999)"),
        *(
            "<mailto:a@example.org>",
            "![](https://example.org/a.png)",
            f"[a](https://example.org/{'x' * 650})",
        ),
    ]
)
_RUNS = st.tuples(_PIECES | st.text(max_size=8), st.sampled_from([1, 1, 1, 2, 30, 130]))
MARKDOWN = st.builds(
    lambda runs, filler: filler.join("".join(piece * times for piece, times in half) for half in runs),
    st.tuples(st.lists(_RUNS, max_size=8), st.lists(_RUNS, max_size=8)),
    st.sampled_from(["", "prose " * 660, "я" * 4100, "😀" * 2100]),
)


async def assert_arrives_whole(adapter, chat, address, source):
    text, before = read_markdown(source), len(chat.messages)
    for part in text.split(adapter.fits):
        await adapter.send(address, part, (), None)
    shown = "".join("".join(message.text for message in chat.messages[before:]).split())
    expected = "".join(text.plain.split())
    if any(span.url for span in text.spans):
        rest = iter(shown)  # a URL that cannot be a link is written out in between
        assert all(character in rest for character in expected)
    else:
        assert shown == expected
