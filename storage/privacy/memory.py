"""Memory in an export and an erasure."""

from collections import defaultdict
from collections.abc import Callable

from sqlalchemy import Executable, Table, select

from core.conversation.withholding import WHOLE
from core.memory.records import State, vector_scope
from storage import tables as t
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail
from storage.repositories.memory.facts import empty, reflections_on
from storage.repositories.memory.history import in_batches
from storage.tables.memory import fact_uses, facts, memories

_f = facts.c


def _exported(trail: Trail) -> Executable:
    theirs = (_f.author == trail.key) | trail.private(_f.scope)
    return select(facts).where(theirs, _f.state != State.FORGOTTEN).order_by(_f.id)


def _erase_facts(it: Erasure) -> None:
    """In a group, what was made from their facts goes too: reflections, and answers to other people."""
    m = t.messages.c
    in_groups = defaultdict[str, set[int]](set)
    own = select(_f.scope, _f.id).where(_f.author == it.trail.key, ~it.trail.private(_f.scope))
    for scope, number in it.connection.execute(own).all():
        in_groups[scope].add(number)
    it.change(t.messages, it.exchanges, withheld=None, is_read=True)
    for scope, ids in in_groups.items():
        ids.update(reflections_on(it.connection, scope, ids))
        for batch in in_batches(ids):
            answers = select(fact_uses.c.answer).where(fact_uses.c.fact.in_(batch))
            if first := it.connection.scalar(answers.order_by(fact_uses.c.answer).limit(1)):
                it.change(t.messages, m.id.in_(answers), text=it.mark, withheld=WHOLE)
                here = m.conversation.startswith(scope, autoescape=True)
                it.change(t.messages, here & (m.id >= first), summary=None)
        empty(it.connection, scope, sorted(ids))
    it.drop(facts, it.trail.private(_f.scope))


def _erase_memories(it: Erasure) -> None:
    private = it.trail.private(memories.c.scope)
    scopes = it.connection.scalars(select(memories.c.scope).where(private)).all()
    it.drop(t.vectors, t.vectors.c.scope.in_(list(map(vector_scope, scopes))))
    it.drop(memories, private)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    facts: _exported,
    fact_uses: None,
    memories: None,
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    facts: _erase_facts,
    fact_uses: lambda it: it.drop(fact_uses, it.trail.private(fact_uses.c.scope)),
    memories: _erase_memories,
}
