"""The rules of erasure for what was said, and for what waits to be answered or sent."""

from sqlalchemy import func, select

from core.privacy.records import export_name
from storage import tables as t
from storage.privacy.echoes import split_quote
from storage.privacy.erasure import ERASED, Erasure
from storage.privacy.trail import whole_chats, within
from storage.repositories.trees import tree_of

_QUOTED = ("quote", "quoted_from")  # fields of an event


def from_outbox(it: Erasure) -> None:
    """A reply does not say whom it is about, so those in the chats around them are read."""
    c, trail = t.outbox.c, it.trail
    it.drop(t.outbox, trail.private(c.conversation) | (c.file_name == export_name(trail.key)))
    homes = select(t.documents.c.chat).where(t.documents.c.id.in_(trail.reached))
    guests = select(t.shares.c.chat).where(t.shares.c.document.in_(trail.reached), t.shares.c.chat != "")
    around = trail.chats | set(it.connection.scalars(homes.union(guests)))
    for letter in it.connection.execute(select(c.number, c.conversation, c.reply, c.refusal)).all():
        plain = "".join(span["text"] for span in letter.reply["text"]["spans"])
        is_near = whole_chats([letter.conversation]) <= around
        if letter.refusal is None:
            unwanted = is_near and it.echoes.are_in(plain)
        else:  # it will never be sent, so a doubt costs nothing
            unwanted = is_near or any(one in plain for one in (trail.key, *trail.names))
        if unwanted:
            it.drop(t.outbox, c.number == letter.number)


def from_inbox(it: Erasure) -> None:
    """The platform's id for each event stays for its seven days, or a redelivery would bring it back."""
    c, m = t.inbox.c, t.messages.c
    stored = select(m.id).where(m.author == it.trail.key, m.conversation == c.conversation)
    theirs = c.number.in_(it.trail.entries) | it.trail.private(c.conversation)
    theirs |= (c.message != "") & stored.where(m.platform_id == c.message).exists()
    it.change(t.inbox, theirs & (c.number != it.spare), state=ERASED, event=None, preview=None, document=None)
    it.change(t.inbox, theirs, conversation="", message="", digest="")
    others = select(c.number, c.event).where(c.event.is_not(None), within(it.trail.chats, c.conversation))
    for number, event in it.connection.execute(others).all():
        if any(event.get(name) and it.echoes.include(event[name]) for name in _QUOTED):
            it.change(t.inbox, c.number == number, event=event | dict.fromkeys(_QUOTED, ""))


def from_conversations(it: Erasure) -> None:
    it.drop(t.conversations, it.trail.private(t.conversations.c.key))


def from_messages(it: Erasure) -> None:
    """In a group the rows stay, since other people's hang on them."""
    c, key = t.messages.c, it.trail.key
    it.drop(t.messages, it.trail.private(c.conversation))
    first = select(c.conversation, func.min(c.id)).where(c.author == key).group_by(c.conversation)
    for conversation, since in it.connection.execute(first).all():
        _drop_summaries(it, conversation, since)
    _drop_titles(it)
    quoting = select(c.id, c.conversation, c.text).where(
        within(it.trail.chats, c.conversation), c.role == "user", c.author != key, c.text.startswith("> ")
    )
    for message in it.connection.execute(quoting).all():
        quote, own = split_quote(message.text)
        if it.echoes.include(quote):
            it.change(t.messages, c.id == message.id, text=f"> {it.mark}\n\n{own}")
            _drop_summaries(it, message.conversation, message.id)
    it.change(t.messages, it.exchanges, text=it.mark, platform_id="")
    it.unname(c.author, c.author_name)


def _drop_titles(it: Erasure) -> None:
    """Those that they gave, and those of conversations that they began. An unsigned one may be theirs."""
    c, said, key = t.messages.c, t.messages.alias(), it.trail.key
    joined = c.id.in_(select(tree_of(said)).where(said.c.author == key))
    theirs = (c.titled_by == key) | (c.author == key) | ((c.titled_by == "") & joined)
    it.change(t.messages, c.title.is_not(None) & theirs, title=None, titled_by=None)


def _drop_summaries(it: Erasure, conversation: str, since: int) -> None:
    """They are written again from the messages that remain. A thread's may cover those that it grew from."""
    c, above = t.messages.c, t.messages.alias()
    grown = select(c.conversation).join(above, above.c.id == c.parent)
    threads = it.connection.scalars(grown.where(c.tree.is_(None), above.c.conversation == conversation))
    for key in {conversation, *threads}:
        covering = (c.conversation == key) & (c.id >= since) & c.summary.is_not(None)
        if it.connection.scalar(select(c.id).where(covering).limit(1)):
            it.change(t.messages, covering, summary=None)
            it.change(t.conversations, t.conversations.c.key == key, wants_summary=True)
