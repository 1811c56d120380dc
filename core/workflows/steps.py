"""What a kind of step is, and the register of them."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from core.access.records import Standing
from core.model.window import Window
from core.replies import File
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows.placeholders import filled, named_in

LONGEST_VALUE = 5_000_000  # characters; a few steps that each repeat the last would otherwise fill the memory


class Takes(Enum):
    """What follows a step's colon."""

    PROMPT = auto()  # lines with placeholders; what was typed or came before is added unless they name it
    TEXT = auto()  # lines with placeholders, and nothing is added
    LINE = auto()  # one line with placeholders
    WORD = auto()  # one word, as it stands, so no input or document can choose it


@dataclass(frozen=True)
class StepKind:
    names: tuple[str, ...]  # single words in lower case: the English one, then any others
    run: Callable[["Run", str], Awaitable[str | None]]  # gives the next step's `{result}`; None leaves it
    summary: Phrase  # its line in `/command steps`
    takes: Takes = Takes.PROMPT
    default: str | None = None  # the argument if none is written; None: one must be
    gives: tuple[str, ...] = ()  # the values that it sets in `Run.values`, besides its result
    answers: bool = True  # whether a command can end with it
    reads_files: bool = False  # it sees to `turn.event.attachments`
    least: Standing = Standing.MEMBER  # to write it into a definition
    check: Callable[[Turn, str], Awaitable[None]] | None = None  # on saving; raises Refusal

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass(frozen=True)
class Step:
    number: int
    word: str  # its kind, as the author wrote it
    kind: StepKind
    argument: str


@dataclass
class Run:
    """One use of a command. A step may `turn.say` a file, but must not commit: a restart repeats the run."""

    turn: Turn
    values: dict[str, str]
    names_steps: bool = True  # in a refusal; those of a ready-made command mean nothing to its user
    doing: Phrase | None = None  # the step under way, for a preview
    is_last: bool = False
    window: Window | None = None  # of the model that answered last
    sources: list[str | Phrase] = field(default_factory=list)  # what was read, named above the result
    notes: list[Phrase] = field(default_factory=list)  # said below it
    seen: str = ""  # the names of the pictures that a model has looked at
    album: list[File] = field(default_factory=list)  # pictures made, which are sent with the result

    def fill(self, template: str, **instead: str) -> str:
        values = self.values | instead
        if sum(len(values.get(name, "")) for name in named_in(template)) > LONGEST_VALUE:
            raise Refusal("step-value-too-long")
        return filled(template, values)


class StepKinds:
    def __init__(self, kinds: Iterable[StepKind]) -> None:
        self._named: dict[str, StepKind] = {}
        for kind in kinds:
            if taken := self._named.keys() & kind.names:
                raise ValueError(f"There is already a step called {min(taken)}")
            self._named.update(dict.fromkeys(kind.names, kind))

    def get(self, word: str) -> StepKind | None:
        return self._named.get(word.lower())

    def __iter__(self) -> Iterator[StepKind]:
        return (kind for name, kind in self._named.items() if name == kind.name)


def at_step(number: int, word: str, refusal: Refusal) -> Refusal:
    named = Refusal("step-refused", number=str(number), kind=word, reason=refusal.phrase)
    named.offers = refusal.offers
    return named
