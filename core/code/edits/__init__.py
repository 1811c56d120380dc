"""A model's answer as changes to files. It is read forgivingly, and what it leaves out is never lost."""

from core.code.edits.applying import Applied, apply

__all__ = ["Applied", "apply"]
