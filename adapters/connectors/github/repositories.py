"""Issues and pull requests as short texts."""

from dataclasses import dataclass

from adapters.connectors.github.client import PAGE, Client, Record
from adapters.connectors.github.records import Comment, File, Issue, Posting, Pull, Review
from core.connectors.toolbox import Item, Priority
from core.richtext import excerpt
from core.texts import Refusal

_LISTED = 20
_SEARCHED = 5 * PAGE
_WATCHED = 30
_FILES = 30
_COMMENTS = 8
_URGENT = ("critical", "security", "urgent", "blocker", "срочн", "критич")  # a stranger cannot set a label


@dataclass(frozen=True)
class Repositories:
    client: Client

    async def listing(self, repo: str, kind: str, state: str, words: str) -> str:
        wanted = words.casefold().split()

        def fits(issue: Issue) -> bool:
            text = f"{_line(repo, issue)} {issue.body or ''}".casefold()
            return kind in ("all", "pulls" if issue.pull_request else "issues") and all(
                w in text for w in wanted
            )

        most = _SEARCHED if wanted or kind != "all" else _LISTED + 1
        seen = await self.client.some(
            repo, f"issues?state={state}&sort=updated&per_page={min(most, PAGE)}", Issue, most
        )
        found = list(filter(fits, seen))
        lines = [_line(repo, issue) for issue in found[:_LISTED]] or ["Nothing found."]
        if len(found) > _LISTED:
            lines.append(f"There are more: these are the {_LISTED} updated last.")
        elif len(seen) == most:
            lines.append(f"Only the {most} updated last were looked through.")
        return "\n".join(lines)

    async def read(self, repo: str, number: int) -> str:
        issue = await self.client.get(repo, f"issues/{number}", Issue)
        lines, count = [_line(repo, issue), issue.html_url], issue.comments
        comments = await self._last(repo, f"issues/{number}/comments", Comment, count)
        if issue.assignees:
            lines.append("Assigned to " + ", ".join(user.login for user in issue.assignees))
        if issue.pull_request:
            pull = await self.client.get(repo, f"pulls/{number}", Pull)
            lines += await self._changes(repo, number, pull)
            comments += await self._last(repo, f"pulls/{number}/comments", Comment, pull.review_comments)
            count += pull.review_comments
        lines.append(_cut(issue.body, 3000))
        if count > _COMMENTS:
            lines.append(f"The last {_COMMENTS} of {count} comments:")
        for comment in sorted(comments, key=lambda comment: comment.created_at)[-_COMMENTS:]:
            where = f" on {comment.path}" if comment.path else ""
            lines.append(f"{comment.author.login}{where}, {comment.created_at:%F}: {_cut(comment.body, 600)}")
        return "\n".join(filter(None, lines))

    async def news(self, repo: str) -> list[Item]:
        """A new comment or a new state makes an issue news again; a mere edit does not."""
        issues = await self.client.some(
            repo, f"issues?state=all&sort=updated&per_page={_WATCHED}", Issue, _WATCHED
        )
        return [
            Item(f"{repo}#{one.number}:{one.standing}:{one.comments}", _line(repo, one), _priority(one))
            for one in issues
        ]

    async def post(self, repo: str, path: str, **data: str) -> str:
        return f"Created: {(await self.client.post(repo, path, Posting, **data)).html_url}"

    async def _changes(self, repo: str, number: int, pull: Pull) -> list[str]:
        conflicts = ", with conflicts" if pull.mergeable is False else ""
        lines = [f"From {pull.head} into {pull.base}{conflicts}. Files changed: {pull.changed_files}"]
        lines += await self._files(repo, number)
        reviews = await self.client.some(repo, f"pulls/{number}/reviews?per_page={PAGE}", Review, 3 * PAGE)
        # A verdict stands until its author's next one, whatever they remark in between.
        ordered = sorted(reviews, key=lambda review: review.state != "COMMENTED")
        latest = {review.author.login: review for review in ordered if review.state != "PENDING"}
        for login, review in latest.items():
            lines.append(
                f"Review by {login}: {review.state.lower().replace('_', ' ')}. {_cut(review.body, 300)}"
            )
        return lines

    async def _files(self, repo: str, number: int) -> list[str]:
        try:
            files = await self.client.some(repo, f"pulls/{number}/files?per_page={_FILES}", File, _FILES)
        except Refusal as refusal:  # GitHub gives up on a very large diff, and the rest is still of use
            return [f"The files are not listed. {refusal}"]
        return [f"{file.status} {file.filename} +{file.additions} -{file.deletions}" for file in files]

    async def _last(self, repo: str, path: str, shape: type[Record], count: int) -> list[Record]:
        """Comments come only oldest first, so this starts at the page where the last ones do."""
        page = max(count - _COMMENTS, 0) // PAGE + 1
        return (
            await self.client.some(repo, f"{path}?per_page={PAGE}&page={page}", shape, 2 * PAGE)
            if count
            else []
        )


def _priority(issue: Issue) -> Priority:
    if issue.state != "open" or issue.draft:
        return Priority.LOW
    if any(word in label.name.casefold() for label in issue.labels for word in _URGENT):
        return Priority.HIGH
    return Priority.LOW if issue.author.type == "Bot" else Priority.MEDIUM


def _line(repo: str, issue: Issue) -> str:
    labels = "".join(f" [{label.name}]" for label in issue.labels)
    facts = f"{issue.standing} by {issue.author.login}, updated {issue.updated_at:%F}"
    comments = f", comments: {issue.comments}" if issue.comments else ""
    return f"{repo}#{issue.number} {excerpt(issue.title, 120)}{labels} ({facts}{comments})"


def _cut(text: str | None, longest: int) -> str:
    text = (text or "").replace("\r\n", "\n").strip()
    return text if len(text) <= longest else f"{text[:longest]}… ({len(text) - longest} more characters)"
