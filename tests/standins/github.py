"""The part of GitHub's REST API that holds issues and pull requests, at an Enterprise server's path."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "github_pat_11AAAAAAA0stand0in0token"
ROOT = "/api/v3"
LONGEST = {"title": 256, "body": 65536}


@dataclass
class Repo:
    id: int
    name: str
    private: bool
    writable: bool
    branches: set = field(default_factory=lambda: {"main"})
    issues: dict = field(default_factory=dict)  # pull requests too: they share the numbers
    parts: dict = field(default_factory=dict)  # by path: comments, files, reviews
    pulls: dict = field(default_factory=dict)
    transferred: dict = field(default_factory=dict)
    deleted: set = field(default_factory=set)
    undiffable: set = field(default_factory=set)  # pull requests too large for GitHub to compare


def error(status, message, headers=None, **more):
    return web.json_response(
        {"message": message, "status": str(status), **more}, status=status, headers=headers
    )


class GitHubServer:
    def __init__(self):
        self.repos, self.former_names, self.requests = {}, {}, []
        self.next_answers = []  # given in place of the true ones
        self._now = datetime(2026, 12, 1, tzinfo=UTC)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._answer)
        self._server = TestServer(app)
        await self._server.start_server()
        self.url = str(self._server.make_url(ROOT))
        return self

    async def __aexit__(self, *_):
        await self._server.close()

    def add_repo(self, name, private=False, writable=True):
        self.repos[name] = Repo(100 + len(self.repos), name, private, writable)
        return self.repos[name]

    def rename(self, repo, name):
        self.former_names[repo.name] = self.repos[name] = self.repos.pop(repo.name)
        repo.name = name

    def add_issue(self, repo, title, body=None, user="reporter", labels=(), **more):
        number = len(repo.issues) + 1
        issue = self._posting(f"{repo.name}/issues/{number}", user, body)
        issue |= {"number": number, "title": title, "state": "open", "comments": 0, "assignees": []}
        repo.issues[number] = issue | {"labels": [{"name": name} for name in labels]} | more
        return repo.issues[number]

    def add_pull(self, repo, title, head, base="main", body=None, files=(), **more):
        issue = self.add_issue(repo, title, body, pull_request={"merged_at": None}, draft=False)
        number, owner = issue["number"], repo.name.partition("/")[0]
        issue["html_url"] = issue["html_url"].replace("/issues/", "/pull/")
        branches = {
            end: {"label": f"{owner}:{ref}", "ref": ref} for end, ref in (("head", head), ("base", base))
        }
        repo.pulls[number] = (
            branches | {"mergeable": None, "changed_files": len(files), "review_comments": 0} | more
        )
        repo.parts[f"pulls/{number}/files"] = [
            {"filename": name, "status": "modified", "additions": 3, "deletions": 1} for name in files
        ]
        return issue

    def delete_author(self, repo, number):
        """Of a pull request. The published schema does not allow for what is then left of its head."""
        repo.issues[number]["user"] = None
        repo.pulls[number]["head"]["label"] = None

    def add_comment(self, repo, number, body, user="reporter", path=None):
        comment = self._posting(f"{repo.name}/issues/{number}#issuecomment-1", user, body)
        if path:
            comment["path"] = path
            repo.pulls[number]["review_comments"] += 1
        else:
            repo.issues[number]["comments"] += 1
        repo.issues[number]["updated_at"] = comment["created_at"]
        repo.parts.setdefault(f"{'pulls' if path else 'issues'}/{number}/comments", []).append(comment)
        return comment

    def add_review(self, repo, number, user, state, body=""):
        review = self._posting(f"{repo.name}/pull/{number}#pullrequestreview-1", user, body) | {
            "state": state
        }
        repo.parts.setdefault(f"pulls/{number}/reviews", []).append(review)

    def _posting(self, place, user, body):
        self._now += timedelta(minutes=1)
        times = dict.fromkeys(("created_at", "updated_at"), f"{self._now:%FT%TZ}")
        author = user and {"login": user, "type": "Bot" if user.endswith("[bot]") else "User"}
        return {"html_url": f"https://github.example/{place}", "user": author, "body": body} | times

    async def _answer(self, request):
        self.requests.append(request)
        if self.next_answers:
            return self.next_answers.pop(0)
        if not request.headers.get("User-Agent"):
            return web.Response(status=403, text="Request forbidden by administrative rules.")
        token = request.headers.get("Authorization", "").partition(" ")[2]
        if token not in ("", TOKEN):
            return error(401, "Bad credentials")
        found = re.fullmatch(rf"{ROOT}/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(?:/(.+))?", request.path)
        name, by_id, path = found.groups("") if found else ("", "", "")
        known = self.former_names | self.repos | {str(repo.id): repo for repo in self.repos.values()}
        repo = known.get(by_id or name.lower())
        if not repo or (repo.private and not token):
            return error(404, "Not Found")
        number = int(found[1]) if (found := re.match(r"\w+/(\d+)", path)) else None
        if name in self.former_names or number in repo.transferred:
            place = repo.transferred.get(number) or f"{repo.id}/{path}".rstrip("/")
            location = {"Location": f"{self.url}/repositories/{place}"}
            return error(301 if request.method == "GET" else 307, "Moved Permanently", location)
        if number is not None and number not in (repo.pulls if path.startswith("pulls") else repo.issues):
            return error(404, "Not Found")
        if number in repo.deleted:
            return error(410, "This issue was deleted")
        if request.method == "GET":
            return self._read(request, repo, path, number)
        if not token:
            return error(401, "Requires authentication")
        if not repo.writable:
            return error(403, "Resource not accessible by personal access token")
        if number and repo.issues[number].get("locked"):
            return error(403, "Unable to create comment because issue is locked.")
        return self._write(repo, path, number, await request.json())

    def _read(self, request, repo, path, number):
        if not path:
            return web.json_response({"id": repo.id, "full_name": repo.name})
        if path in (f"issues/{number}", f"pulls/{number}"):
            return web.json_response(repo.issues[number] | (repo.pulls[number] if "pulls" in path else {}))
        if number in repo.undiffable and path.endswith("/files"):
            problem = {"resource": "PullRequest", "field": "diff", "code": "not_available"}
            return error(
                422, "Server Error: Sorry, this diff is taking too long to generate.", errors=[problem]
            )
        entries, query = repo.parts.get(path, []), request.query
        if path == "issues":
            entries = [
                one for one in repo.issues.values() if query.get("state", "open") in (one["state"], "all")
            ]
            entries.sort(key=lambda one: one[f"{query.get('sort', 'created')}_at"], reverse=True)
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        start = int(b64decode(query["after"]).partition(b":")[2]) if "after" in query else (page - 1) * size
        if path == "issues" and page > 1 and "after" not in query:  # GitHub says so only further on
            return error(422, "Pagination with the page parameter is not supported for large datasets")
        following = {"page": page + 1}
        if path == "issues":
            following["after"] = b64encode(f"cursor>?:{start + size}".encode()).decode()
        place = f"{self.url}/repositories/{repo.id}/{path}?{urlencode({**query, **following})}"
        headers = {"Link": f'<{place}>; rel="next"'} if start + size < len(entries) else {}
        return web.json_response(entries[start : start + size], headers=headers)

    def _write(self, repo, path, number, data):
        def invalid(**problem):
            return error(422, "Validation Failed", errors=[problem])

        if not data.get(needed := "body" if number else "title", "").strip():
            return invalid(code="missing_field", field=needed)
        for name, most in LONGEST.items():
            if len(data.get(name, "")) > most:
                said = f"{name} is too long (maximum is {most} characters)"
                return invalid(code="custom", field=name, message=said)
        if number:
            made = self.add_comment(repo, number, data["body"], "chancery")
        elif path == "issues":
            made = self.add_issue(repo, data["title"], data.get("body"), "chancery")
        elif unknown := [end for end in ("head", "base") if data.get(end) not in repo.branches]:
            return invalid(code="invalid", field=unknown[0])
        elif any(pull["head"]["ref"] == data["head"] for pull in repo.pulls.values()):
            return invalid(code="custom", message=f"A pull request already exists for {data['head']}.")
        else:
            made = self.add_pull(repo, data["title"], data["head"], data["base"], data.get("body"))
        return web.json_response(made, status=201)
