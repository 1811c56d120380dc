"""The parts of GitHub's answers that are used."""

from datetime import datetime

from pydantic import BaseModel


class User(BaseModel):
    login: str = "ghost"  # as GitHub calls a deleted account
    type: str = "User"


class Label(BaseModel):
    name: str


class Posting(BaseModel):
    html_url: str
    user: User | None = None
    body: str | None = None

    @property
    def author(self) -> User:
        return self.user or User()


class Comment(Posting):
    created_at: datetime
    path: str = ""  # of the file, for a comment on a pull request's code


class Review(Posting):
    state: str


class PullLink(BaseModel):
    merged_at: datetime | None = None


class Issue(Posting):
    """To the issues API a pull request is an issue too."""

    number: int
    title: str
    state: str
    comments: int
    updated_at: datetime
    labels: list[Label] = []
    assignees: list[User] | None = None
    draft: bool = False
    pull_request: PullLink | None = None

    @property
    def standing(self) -> str:
        if not self.pull_request:
            return f"{self.state} issue"
        draft = self.draft and self.state == "open"
        return f"{'merged' if self.pull_request.merged_at else 'draft' if draft else self.state} pull request"


class Branch(BaseModel):
    ref: str
    label: str | None = None  # `owner:ref`, unless the owner's account is deleted

    def __str__(self) -> str:
        return self.label or self.ref


class Pull(BaseModel):
    head: Branch
    base: Branch
    mergeable: bool | None = None  # unknown until GitHub has tried
    changed_files: int
    review_comments: int


class File(BaseModel):
    filename: str
    status: str
    additions: int
    deletions: int


class Repository(BaseModel):
    full_name: str
