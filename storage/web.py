from storage.repository import Repository


class SqlWeb(Repository):
    pass
