from storage.repository import Repository


class SqlOrganizer(Repository):
    pass
