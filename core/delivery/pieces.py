"""Telling the pieces of one message: a long paste that the client cut up, or the files of an album."""

from dataclasses import replace

from core.events import MAX_MESSAGE_CHARACTERS, Event

LONG = 2000  # characters; clients cut at a line's end in the second half of their limit of about 4,000
CLOCK_SLACK = 3.0  # seconds; platforms round their times


def may_go_on(event: Event) -> bool:
    if event.edited or not event.message_id or event.address.via:
        return False
    if event.overheard:  # an album's caption may come with its last file
        return bool(event.album and event.attachments)
    return bool(event.album) or len(event.text) >= LONG


def follows(whole: Event, last: Event, piece: Event, seconds: float) -> bool:
    """Whether `piece`, from the same person in the same chat, comes after `last` in the message `whole`."""
    if piece.edited or not piece.message_id or len(whole.text) > MAX_MESSAGE_CHARACTERS:
        return False
    if piece.address.via:
        return False
    if last.album or piece.album:
        return last.album == piece.album
    if (
        piece.attachments
        or not piece.text
        or not (piece.overheard or piece.conversation == whole.conversation)
    ):
        return False
    # After an outage everything arrives at once, so only the platform's clock can tell.
    return not (last.sent and piece.sent) or abs(piece.sent - last.sent) <= seconds + CLOCK_SLACK


def joined(whole: Event, last: Event, piece: Event) -> Event:
    texts = [whole.text] if piece.album and piece.text == whole.text else [whole.text, piece.text]
    return replace(
        whole,
        text=("" if last.cut else "\n").join(filter(None, texts)),
        attachments=whole.attachments + piece.attachments,
        overheard=whole.overheard and piece.overheard,
        quote=whole.quote or piece.quote,
        quoted_media=whole.quoted_media or piece.quoted_media,
        cut=piece.cut,
        joined=True,
    )
