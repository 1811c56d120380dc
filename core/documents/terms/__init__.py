"""Defined terms: finding them, following their uses and renaming them.

`definitions` and `glossary` say what is defined. `names` finds a name in any form; `english`, `russian`
and `cases` know the grammar.
"""

from core.documents.terms.glossary import Term, defined_terms, term_uses
from core.documents.terms.renaming import rename_term

__all__ = ["Term", "defined_terms", "rename_term", "term_uses"]
