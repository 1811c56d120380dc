"""What the models have cost."""

from storage.repository import Repository


class SqlUsage(Repository): ...
