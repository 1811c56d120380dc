"""Changes a document's structure, so that numbers, references and contents stay right.

`operations` says what each change is, `series` which numbers it gives and `surgery` how it is cut into the
tree; `settling` then makes `following` and `contents` agree with it, and has the parser confirm the result.
"""

from core.documents.restructuring.operations import delete, insert, move, renumber, repeal, retitle, vacancy
from core.documents.restructuring.outcome import Outcome

__all__ = ["Outcome", "delete", "insert", "move", "renumber", "repeal", "retitle", "vacancy"]
