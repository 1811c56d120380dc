"""What an erasure does to each table."""

from collections.abc import Callable

from sqlalchemy import Table, literal, select

from core.preferences import Preference
from core.team.records import ApprovalState
from storage import tables as t
from storage.privacy import code, commands, delegation, heartbeat, meetings, memory, organizer, usage, web
from storage.privacy import erasing_talk as talk
from storage.privacy.erasure import Erasure
from storage.privacy.trail import quotes, within


def _preferences(it: Erasure) -> None:
    c = t.preferences.c
    it.drop(t.preferences, c.scope.in_(it.trail.scopes) | quotes(c.value, it.trail.key))
    # Who sent the file that waits for `/import` is not recorded.
    it.drop(t.preferences, (c.name == Preference.LAST_UPLOAD) & within(it.trail.chats, c.scope))


def _history(table: Table) -> Callable[[Erasure], None]:
    def erase_from(it: Erasure) -> None:
        it.drop_with_documents(table)
        it.unname(table.c.person, table.c.name)
        it.unsign(table.c.saved_by)

    return erase_from


def _comments(it: Erasure) -> None:
    """One that somebody else has answered stays as an empty head of its thread."""
    c, reply, key = t.comments.c, t.comments.alias(), it.trail.key
    it.drop_with_documents(t.comments)
    answered = select(reply.c.id).where(reply.c.parent == c.id, reply.c.person != key).exists()
    it.drop(t.comments, (c.person == key) & ~answered)
    it.change(t.comments, c.person == key, text=it.mark, quote="", author=it.mark, person="")
    it.change(t.comments, c.assignee == key, assignee="", assignee_name="")
    from_a_file = (c.person == "") & (c.model == "") & c.document.in_(it.trail.reached)
    it.change(t.comments, from_a_file & c.author.in_(it.trail.names), author=it.mark)
    it.change(t.comments, it.trail.private(c.outside), outside="")
    it.unsign(c.resolved_by)


def _approvals(it: Erasure) -> None:
    c = t.approvals.c
    it.drop_with_documents(t.approvals)
    it.drop(t.approvals, (c.person == it.trail.key) & (c.state == ApprovalState.REQUESTED))
    it.unname(c.person, c.name)
    it.unname(c.asker, c.asker_name)
    it.change(t.approvals, it.trail.private(c.outside), outside="")


def _shares(it: Erasure) -> None:
    c = t.shares.c
    it.drop(t.shares, c.document.in_(it.trail.documents) | it.trail.private(c.chat))
    it.unsign(c.offered_by)
    it.unsign(c.taken_by)


def _notes(it: Erasure) -> None:
    """A running summary names the conversation that asked for it. It is written again on demand."""
    it.drop_with_documents(t.notes)
    c = t.notes.c
    for document, note in it.connection.execute(select(c.document, c.note).where(c.key == "summary")).all():
        if it.connection.scalar(select(it.trail.private(literal(note["conversation"])))):
            it.drop(t.notes, (c.document == document) & (c.key == "summary"))


def _documents(it: Erasure) -> None:
    c = t.documents.c
    it.change(t.documents, c.answers.in_(it.trail.documents), answers=None, answers_version=None)
    it.drop(t.documents, c.id.in_(it.trail.documents))


def _roles(it: Erasure) -> None:
    it.drop(t.roles, t.roles.c.document.in_(it.trail.documents) | (t.roles.c.person == it.trail.key))


def _schedules(it: Erasure) -> None:
    c = t.schedules.c
    it.drop(t.schedules, (c.person == it.trail.key) | it.trail.private(c.conversation))


def _vectors(it: Erasure) -> None:
    it.drop(t.vectors, t.vectors.c.scope.in_([f"document:{number}" for number in it.trail.documents]))


# A new table needs a row here, before those that it reads or refers to.
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    **commands.ERASURES,
    **web.ERASURES,
    **code.ERASURES,
    **meetings.ERASURES,
    **usage.ERASURES,
    **heartbeat.ERASURES,
    **delegation.ERASURES,
    **organizer.ERASURES,
    **memory.ERASURES,
    t.outbox: talk.from_outbox,
    t.inbox: talk.from_inbox,
    t.jobs: lambda it: it.drop(t.jobs, t.jobs.c.id.in_(it.trail.jobs)),
    t.schedules: _schedules,
    t.conversations: talk.from_conversations,
    t.messages: talk.from_messages,
    t.preferences: _preferences,
    t.comments: _comments,
    t.approvals: _approvals,
    t.proposals: _history(t.proposals),
    t.versions: _history(t.versions),
    t.revisions: lambda it: it.drop_with_documents(t.revisions),
    t.notes: _notes,
    t.vectors: _vectors,
    t.shares: _shares,
    t.roles: _roles,
    t.documents: _documents,
    t.chats: lambda it: it.drop(t.chats, it.trail.private(t.chats.c.key)),
    t.members: lambda it: it.drop(t.members, t.members.c.person == it.trail.key),
    t.pairing_codes: lambda it: it.drop(t.pairing_codes, t.pairing_codes.c.person == it.trail.key),
    t.people: lambda it: it.drop(t.people, t.people.c.key == it.trail.key),
}
