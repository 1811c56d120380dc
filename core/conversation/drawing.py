"""Lays a tree out for a picture: a row for each message, a lane for each fork, and long runs folded."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.conversation.records import Node, own_words
from core.markdown import read_markdown
from core.richtext import excerpt
from core.texts import Phrase

MOST_ROWS = 40  # what a phone shows legibly
ENDS = (12, 6, 4, 2, 1)  # messages shown at each end of a run: the first of these that fits, or else none
LONGEST_LINE = 90  # characters; the picture cuts a line further, to its width


@dataclass(frozen=True)
class Row:
    kind: str  # "user", "assistant", or "gap" for folded messages
    text: str
    lane: int
    above: int  # the row that it hangs from; -1 for the title
    on_path: bool  # of the current branch
    branch: str = ""  # the number of the branch that ends here


@dataclass(frozen=True)
class Drawing:
    title: str
    rows: tuple[Row, ...]
    labels: Mapping[str, str]  # the legend, in the reader's language


@dataclass(frozen=True)
class _Run:
    """Messages with no fork between them."""

    nodes: list[Node]
    lane: int
    parent: int | None


def lay_out(
    title: str, nodes: Sequence[Node], leaves: Mapping[int, int], head: int | None, language: str
) -> Drawing:
    """`leaves` gives the branch's number for each last message. Branches that it omits are only counted."""
    parents = {node.id: node.parent for node in nodes}
    shown = {one for leaf in leaves for one in _path(parents, leaf)}
    runs = list(_runs([node for node in nodes if node.id in shown]))
    ends = next((n for n in ENDS if sum(min(len(run.nodes), 2 * n + 1) for run in runs) <= MOST_ROWS), 0)
    current, rows, row_of = set(_path(parents, head)), list[Row](), dict[int | None, int]({None: -1})
    for run in runs:
        above, on_path = row_of[run.parent], run.nodes[0].id in current
        opening = ends or int(run.nodes[-1].id in leaves)  # the list names a branch by its first words
        for kind, text, message in _folded(run.nodes, opening, ends, language):
            rows.append(Row(kind, text, run.lane, above, on_path, str(leaves.get(message, ""))))
            above = row_of[message] = len(rows) - 1
    labels = {name: Phrase(f"picture-{name}").plain(language) for name in ("person", "model", "current")}
    hidden = len(parents.keys() - parents.values() - leaves.keys())
    labels["hidden"] = Phrase("picture-hidden", count=hidden).plain(language) if hidden else ""
    return Drawing(title, tuple(rows), labels)


def gist(role: str, text: str, longest: int) -> str:
    """A message's first words as the chat showed them."""
    shown = own_words(text) if role == "user" else read_markdown(text[: 8 * longest]).plain
    return excerpt(shown or text, longest)


def _path(parents: Mapping[int, int | None], message: int | None) -> Iterator[int]:
    while message is not None and message in parents:
        yield message
        message = parents[message]


def _runs(nodes: Sequence[Node]) -> Iterator[_Run]:
    """From the top down. The oldest child keeps its parent's lane and comes last, so no lines cross."""
    children = defaultdict[int | None, list[Node]](list)
    for node in nodes:
        children[node.parent].append(node)

    def below(parent: int | None, lane: int) -> list[_Run]:
        first, later = children[parent][:1], children[parent][:0:-1]
        return [_Run([one], lane + (one not in first), parent) for one in first + later]

    waiting = below(None, 0)
    while waiting:
        run = waiting.pop()
        while len(only := children[run.nodes[-1].id]) == 1:
            run.nodes.extend(only)
        yield run
        waiting += below(run.nodes[-1].id, run.lane)


def _folded(run: Sequence[Node], opening: int, ending: int, language: str) -> Iterator[tuple[str, str, int]]:
    """A gap stands for the last message that it holds."""
    gap = len(run) - opening - ending
    for place, node in enumerate(run):
        if gap < 2 or not opening <= place < opening + gap:
            words = gist(node.role, node.text, LONGEST_LINE)
            yield node.role, f"{node.author_name}: {words}" if node.author_name else words, node.id
        elif place == opening + gap - 1:
            yield "gap", Phrase("picture-gap", count=gap).plain(language), node.id
