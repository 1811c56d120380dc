"""A mailbox over IMAP. Folders are opened read-only, so nothing is marked as seen. Every call blocks."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from typing import Any

from imapclient import FLAGGED, SEEN, IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from imapclient.imapclient import SENT

from adapters.connectors.email.letters import Letter
from adapters.connectors.email.server import SECONDS, Security, Server
from core.connectors.toolbox import Item, Priority
from core.richtext import excerpt
from core.search.words import stems
from core.texts import Refusal

INBOX = "INBOX"
PAGE = 4000  # characters
_LISTED = 15
_WATCHED = 50
_SCANNED = 200
_SCANNED_BYTES = 32 * 2**10
_MOST_MEGABYTES = 5
_HEADERS = "FROM TO SUBJECT DATE MESSAGE-ID CONTENT-TYPE LIST-ID LIST-UNSUBSCRIBE PRECEDENCE AUTO-SUBMITTED"
_ID = re.compile(r"([1-9][0-9]{0,8}|[1-3][0-9]{9})-([0-9a-f]{4})(?:/(.+))?")


@dataclass(frozen=True)
class _Folder:
    name: str
    validity: int

    def id_of(self, uid: int) -> str:
        """A server may number a folder anew. An id carries a mark of the numbering, short enough to copy."""
        mark = zlib.crc32(f"{self.name}/{self.validity}".encode()) % 2**16
        return f"{uid}-{mark:04x}" + ("" if self.name == INBOX else f"/{self.name}")


@dataclass(frozen=True)
class _Fetched:
    id: str
    raw: bytes
    letter: Letter
    flags: tuple[bytes, ...]
    received: datetime
    size: int


@dataclass(frozen=True)
class Mailbox:
    server: Server
    user: str
    password: str = field(repr=False)
    address: str
    zone: tzinfo

    def search(self, words: str, folder: str, unread: bool) -> str:
        words = re.sub(r"(?i)\b(?:from|to|subject):", " ", words)  # as one would write in a mail program
        wanted = [_forms(word) for word in re.findall(r"\w(?:[\w@.+/'-]*\w)?", words)[:10]]
        among, note = "UNSEEN" if unread else "ALL", ""
        with self._connected() as imap:
            opened = _open(imap, folder)
            uids = _search(imap, among, wanted)
            if not uids and not words.isascii():
                # Exchange searches for ASCII only, and some servers do not decode what they search.
                every = sorted(imap.search(among))
                recent = _fetch(imap, opened, every[-_SCANNED:], f"[]<0.{_SCANNED_BYTES}>")
                uids = [uid for uid, one in recent.items() if _holds(one.letter, wanted)]
                if len(every) > _SCANNED:
                    note = f"Older messages than the newest {_SCANNED} may have been missed."
            found = _summaries(imap, opened, sorted(uids)[-_LISTED:])
        if len(uids) > _LISTED:
            note = f"These are the newest {_LISTED} of {len(uids)}. {note}"
        return "\n".join([*(map(self._line, found) if found else ["Nothing found."]), note]).strip()

    def read(self, identifier: str, page: int) -> str:
        one = self._one(identifier, f"[]<0.{_MOST_MEGABYTES * 2**20}>")
        headers = {name: one.letter.header(name) for name in ("From", "Reply-To", "To", "Cc", "Subject")}
        headers |= {"Received": self._when(one), "Attachments": ", ".join(one.letter.attachments())}
        lines = [f"{name}: {excerpt(value, 400)}" for name, value in headers.items() if value]
        if one.size > _MOST_MEGABYTES * 2**20:
            lines.append(f"Only the first {_MOST_MEGABYTES} MB were read: there may be more attachments.")
        text = one.letter.text()
        pages = max(-(-len(text) // PAGE), 1)
        if not 1 <= page <= pages:
            raise Refusal("email-page", pages=pages)
        if pages > 1:
            lines.append(f"Page {page} of {pages}.")
        return "\n".join([*lines, "", text[(page - 1) * PAGE : page * PAGE]]).strip()

    def thread(self, identifier: str) -> list[str]:
        """The Message-IDs that a reply to it refers to, its own last."""
        letter = self._one(identifier, "[HEADER]").letter
        earlier = letter.identifiers("References") or letter.identifiers("In-Reply-To")
        return [*earlier[:1], *earlier[1:][-20:], *letter.identifiers("Message-ID")[:1]]

    def news(self, since: date) -> list[Item]:
        with self._connected() as imap:
            opened = _open(imap, INBOX)
            found = _summaries(imap, opened, sorted(imap.search(["UNSEEN", "SINCE", since]))[-_WATCHED:])
        # Known by their headers, so that a folder numbered anew is not all news again.
        return [
            Item(hashlib.sha256(one.raw).hexdigest()[:24], self._line(one), _priority(one)) for one in found
        ]

    def keep_sent(self, message_id: str, raw: bytes) -> bool:
        """Some servers file what is sent through them, and most do not."""
        with self._connected() as imap:
            if not (folder := imap.find_special_folder(SENT)):
                return False
            imap.select_folder(folder, readonly=True)
            if not imap.search(["HEADER", "Message-ID", message_id]):
                imap.append(folder, raw, [SEEN])
            return True

    def _one(self, identifier: str, section: str) -> _Fetched:
        if not (parts := _ID.fullmatch(identifier.strip().strip("[]"))):
            raise Refusal("email-id", id=excerpt(identifier))
        with self._connected() as imap:
            opened, uid = _open(imap, parts[3] or INBOX), int(parts[1])
            is_current = opened.id_of(uid).startswith(f"{uid}-{parts[2]}")
            if is_current and (found := _fetch(imap, opened, [uid], section)):
                return found[uid]
        raise Refusal("email-gone", id=parts[0])

    def _line(self, one: _Fetched) -> str:
        sender, to, subject = (one.letter.header(name) for name in ("From", "To", "Subject"))
        is_own = self.address in re.split(r"[<> ]", sender)
        who = f"to {excerpt(to, 80)}" if is_own else excerpt(sender, 80)
        unread = "" if SEEN in one.flags else " (unread)"
        return f"[{one.id}] {self._when(one)} {who}: {excerpt(subject, 120)}{unread}"

    def _when(self, one: _Fetched) -> str:
        return f"{one.received.astimezone(self.zone):%F %H:%M}"

    @contextmanager
    def _connected(self) -> Iterator[IMAPClient]:
        server, host = self.server, str(self.server)
        at_once = server.security is Security.TLS
        nonsense = Refusal("account-nonsense", host=host, protocol="IMAP")
        greeted = False
        try:
            context = server.tls() if at_once else None
            with IMAPClient(
                server.host, server.port, ssl=at_once, ssl_context=context, timeout=SECONDS
            ) as imap:
                greeted, imap.normalise_times = True, False
                if server.upgrades(imap.has_capability("STARTTLS")):
                    imap.starttls(server.tls())
                # LOGIN carries only ASCII.
                log_in = imap.login if f"{self.user}{self.password}".isascii() else imap.plain_login
                log_in(self.user, self.password)
                yield imap
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError) or re.search(
                r"\[(UNAV|LIMIT|INUSE)", str(error)
            ):
                raise Refusal("email-busy", host=host) from None
            raise Refusal("email-login", host=host) from None
        except IMAPClientAbortError as error:
            raise (Refusal("account-dropped", host=host) if greeted else nonsense) from error
        except IMAPClientError as error:
            said = excerpt(str(error), 200)
            raise (Refusal("account-refused", host=host, said=said) if greeted else nonsense) from error
        except OSError as error:
            raise server.unreachable(error) from error


def _open(imap: IMAPClient, wanted: str) -> _Folder:
    """By its name in any case, the last part of its name, or its use: `sent` finds «Отправленные»."""
    key = wanted.strip().casefold()
    if key in ("", "inbox", "входящие"):
        name = INBOX
    else:
        ranks: dict[str, list[str]] = {}
        for flags, separator, one in imap.list_folders():
            uses = [flag.decode().lstrip("\\").casefold() for flag in flags]
            if "noselect" not in uses:
                last = one.rpartition((separator or b"/").decode())[2]
                ranks[one] = [one.casefold(), last.casefold(), *uses]
        fitting = [one for one in ranks if key in ranks[one]]
        if not fitting:
            raise Refusal("email-folder", folder=excerpt(wanted), folders=excerpt(", ".join(ranks), 600))
        name = min(fitting, key=lambda one: (one != wanted, ranks[one].index(key)))
    return _Folder(name, imap.select_folder(name, readonly=True).get(b"UIDVALIDITY", 0))


def _forms(word: str) -> tuple[str, str]:
    """A Russian word is also looked for without its ending. Gmail matches only whole words, hence both."""
    stem = "".join(stems(word)) if word.isalpha() and not word.isascii() else ""
    return word, word[: len(stem)] if len(stem) > 3 else word


def _folded(text: str) -> str:
    return text.lower().replace("ё", "е")


def _holds(letter: Letter, wanted: list[tuple[str, str]]) -> bool:
    headers = map(letter.header, ("From", "To", "Cc", "Subject"))
    text = _folded(" ".join([*headers, *letter.attachments(), letter.text()]))
    return all(_folded(stem) in text for _, stem in wanted)


def _search(imap: IMAPClient, among: str, wanted: list[tuple[str, str]]) -> list[int]:
    criteria = [among]
    for word, stem in wanted:
        criteria += ["TEXT", word] if word == stem else ["OR", "TEXT", word, "TEXT", stem]
    if "".join(criteria).isascii():
        return list(imap.search(criteria))
    try:
        return list(imap.search(criteria, "UTF-8"))
    except IMAPClientError:
        return []


def _summaries(imap: IMAPClient, folder: _Folder, uids: list[int]) -> list[_Fetched]:
    """Newest first."""
    return list(reversed(_fetch(imap, folder, uids, f"[HEADER.FIELDS ({_HEADERS})]").values()))


def _fetch(imap: IMAPClient, folder: _Folder, uids: list[int], section: str) -> dict[int, _Fetched]:
    answers: dict[int, dict[bytes, Any]]
    answers = imap.fetch(uids, ["FLAGS", "INTERNALDATE", "RFC822.SIZE", f"BODY.PEEK{section}"])
    found = {}
    for uid, data in answers.items():
        # Servers spell the section's name as they like. One that another client is deleting has none.
        raw = next((value for name, value in data.items() if name.startswith(b"BODY[")), None)
        if isinstance(raw, bytes) and (received := data.get(b"INTERNALDATE")):
            flags, size = data.get(b"FLAGS", ()), data.get(b"RFC822.SIZE", 0)
            found[uid] = _Fetched(folder.id_of(uid), raw, Letter(raw), flags, received, size)
    return found


def _priority(one: _Fetched) -> Priority:
    """The sender's own X-Priority is not heeded: anyone could wake the chat with it."""
    if FLAGGED in one.flags:
        return Priority.HIGH
    return Priority.LOW if one.letter.is_bulk() else Priority.MEDIUM
