from storage.repository import Repository


class SqlCodeRuns(Repository):
    pass
