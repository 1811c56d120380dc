from storage.repository import Repository


class SqlMemories(Repository):
    pass
