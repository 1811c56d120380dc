"""Slack's own streaming. A stream only grows and takes only Markdown, so it carries bare, escaped words.

Whatever it cannot show ends it, and the same message is edited from then on.
"""

import logging
import re
from contextlib import suppress

from adapters.slack.api import Api, Refused
from adapters.slack.outgoing import escape, spelled
from adapters.slack.places import STREAMED
from adapters.slack.recent import Recent
from core.delivery.platform import Throttled
from core.events import Event
from core.richtext import RichText

log = logging.getLogger(__name__)

MAX_MARKDOWN = 12_000
_CURSOR = " …"  # ends a text that is still being written; a stream shows that by itself
_JOINER = "\u2060"

# The end of a half-written line, whose marks may yet turn into a style, a link or a list.
_UNSETTLED = re.compile(
    r"(?:(?:!?\[|[*`~]|(?<!\w)_|<(?=\S|\Z))[^\n]{0,200}|(?<![^\n])[-+#>•— ]+|(?<![^\n]) *\d+[.)]? ?)\Z"
)
# These look only backwards, so that escaping a longer text never changes what has been sent.
_MARK = re.compile(r"[\\`*_~\[\]#|]")
_LINE_MARK = re.compile(r"(?m)^(\s*)([-+=])|^(\s*\d+)([.)])")
_LIVE = re.compile(r"(?<=@)(?=\w)|(?<=:)(?=[/\w])|(?<=\w\.)(?=[^\W\d])")  # a mention, an emoji, an address


class Streams:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._sent: Recent[str, str] = Recent()  # the words in each stream, where they are known for sure
        self._stopped: Recent[str, bool] = Recent()

    async def start(self, event: Event, channel: str, text: RichText) -> str | None:
        """None where Slack has no stream to give."""
        here, words = event.conversation, _settled(text)
        methods = ("chat.startStream", "chat.appendStream", "chat.stopStream", "chat.update")
        if not (here.thread and words and self._api.limits.spare(*methods)):
            return None
        if len(markdown := _markdown(words)) > MAX_MARKDOWN:
            return None
        try:
            started = await self._api.web.chat_startStream(
                channel=channel,
                thread_ts=here.thread,
                markdown_text=markdown,
                recipient_team_id=here.workspace,
                recipient_user_id=event.sender.id,
            )
        except (Refused, Throttled) as error:
            log.info("No stream was started: %s", error)
            return None
        if not started["ts"]:
            return None
        self._sent[message := f"{STREAMED}{started['ts']}"] = words
        return message

    async def extend(self, channel: str, message: str, text: RichText) -> bool:
        """False if the stream cannot come to show this text."""
        sent = self._sent.get(message)
        if sent is None or (rest := _beyond(sent, _settled(text))) is None:
            return False
        if len(markdown := _markdown(sent + rest)) > MAX_MARKDOWN:
            return False
        if not rest:
            return True
        if not self._api.limits.spare("chat.appendStream"):
            raise Throttled(0)
        del self._sent[message]  # after a failure nobody knows whether the words arrived
        try:
            await self._api.web.chat_appendStream(
                channel=channel,
                ts=message.removeprefix(STREAMED),
                markdown_text=markdown[len(_markdown(sent)) :],
            )
        except Throttled:
            self._sent[message] = sent
            raise
        except Refused:  # Slack ends a stream by itself after some minutes
            return False
        self._sent[message] = sent + rest
        return True

    async def stop(self, channel: str, message: str) -> str:
        """Returns the `ts`, which cannot be edited while it streams."""
        ts = message.removeprefix(STREAMED)
        if message not in self._stopped:
            self._sent.pop(message, None)
            with suppress(Refused):  # it has ended already
                await self._api.web.chat_stopStream(channel=channel, ts=ts)
            self._stopped[message] = True
        return ts


def _settled(text: RichText) -> str:
    words = "".join(span.text for span in spelled(text, in_thread=True))
    if words.endswith(_CURSOR):
        words = _UNSETTLED.sub("", words.removesuffix(_CURSOR))
    return words.strip()


def _beyond(sent: str, words: str) -> str | None:
    """What the words add, white space aside; None if they say something else."""
    said, now = "".join(sent.split()), "".join(words.split())
    if not now.startswith(said):
        return "" if now and said.startswith(now) else None
    ends = [found.end() for found in re.finditer(r"\S", words)]
    return words[ends[len(said) - 1] :]


def _markdown(words: str) -> str:
    words = _LINE_MARK.sub(
        r"\1\3\\\2\4", _MARK.sub(r"\\\g<0>", _LIVE.sub(_JOINER, words.replace("\r", "\n")))
    )
    return escape(re.sub(r"(?m)^[ \t]+", lambda indent: "\xa0" * len(indent[0]), words))
