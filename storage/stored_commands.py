from storage.repository import Repository


class SqlStoredCommands(Repository):
    pass
