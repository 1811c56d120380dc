import time

import pytest
from aiohttp import web

from tests.plugins import plugged
from tests.refusals import refused
from tests.standins.github import ROOT, TOKEN, GitHubServer, error

REPO = "firm/policies"


@pytest.fixture
async def hub():
    async with GitHubServer() as server:
        server.repo = server.add_repo(REPO, private=True)
        yield server


def connected(hub, home, **more):
    settings = {"REPOS": REPO, "TOKEN": TOKEN, "API_URL": hub.url} | more
    return plugged("github", home, {f"CHANCERY_GITHUB_{name}": one for name, one in settings.items() if one})


async def test_lists_cross_pages_and_tell_pull_requests_from_issues(hub, tmp_path):
    hub.add_pull(hub.repo, "Срок хранения данных", "retention")
    hub.add_pull(hub.repo, "Old", "old").update(
        state="closed", pull_request={"merged_at": "2026-12-02T00:00:00Z"}
    )
    for number in range(130):
        hub.add_issue(hub.repo, f"Typo {number}", user=None)
    async with connected(hub, tmp_path) as github:
        latest = (await github.use("github.list", repo=REPO)).splitlines()
        assert latest[0] == "firm/policies#132 Typo 129 (open issue by ghost, updated 2026-12-01)"
        assert len(latest) == 21 and "There are more" in latest[-1]
        pulls = await github.use("github.list", repo="Firm/Policies", kind="pulls")
        assert (
            pulls
            == "firm/policies#1 Срок хранения данных (open pull request by reporter, updated 2026-12-01)"
        )
        assert await github.use("github.list", repo=REPO, words="ХРАНЕНИЯ срок") == pulls
        assert await github.use("github.list", repo=REPO, kind="issues", words="срок") == "Nothing found."
        assert "#2 Old (merged pull request" in await github.use("github.list", repo=REPO, state="closed")


async def test_a_pull_request_is_read_with_its_files_verdicts_and_last_comments(hub, tmp_path):
    hub.add_pull(
        hub.repo, "Retention", "retention", body="Why.\r\n" + "x" * 9000, files=["a.md"], mergeable=False
    )
    for number in range(203):
        hub.add_comment(hub.repo, 1, f"Remark {number}.")
    hub.add_comment(hub.repo, 1, "Too long.", "counsel", path="a.md")
    hub.add_review(hub.repo, 1, "counsel", "CHANGES_REQUESTED", "See the term.")
    hub.add_review(hub.repo, 1, "counsel", "COMMENTED")
    async with connected(hub, tmp_path) as github:
        text = await github.use("github.read", repo=REPO, number=1)
        assert "has no firm/policies/issues/9" in await refused(
            github.use("github.read", repo=REPO, number=9)
        )
    assert "From firm:retention into firm:main, with conflicts" in text and "modified a.md +3 -1" in text
    assert "Review by counsel: changes requested. See the term." in text
    assert "more characters)\nThe last 8 of 204 comments:\nreporter, 2026-12-01: Remark 196." in text
    assert text.endswith("Remark 202.\ncounsel on a.md, 2026-12-01: Too long.") and len(text) < 4000


async def test_a_pull_request_is_read_without_its_author_or_its_files(hub, tmp_path):
    hub.add_pull(hub.repo, "Every file", "reformat", body="Why.", files=["a.md"])
    hub.delete_author(hub.repo, 1)
    hub.repo.undiffable.add(1)
    hub.repo.deleted.add(hub.add_issue(hub.repo, "Spam")["number"])
    async with connected(hub, tmp_path) as github:
        text = await github.use("github.read", repo=REPO, number=1)
        assert "was deleted" in await refused(github.use("github.read", repo=REPO, number=2))
    assert "by ghost" in text and "From reformat into firm:main" in text
    assert "taking too long to generate" in text and text.endswith("Why.")


async def test_a_proxy_is_used_and_netrc_is_not(hub, tmp_path, monkeypatch):
    (netrc := tmp_path / "netrc").write_text("machine git.example login someone password other")
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NETRC", str(netrc))
    monkeypatch.setenv("http_proxy", hub.url.removesuffix(ROOT))
    async with connected(hub, tmp_path, API_URL=f"http://git.example{ROOT}") as github:
        assert await github.use("github.list", repo=REPO) == "Nothing found."


async def test_writing_needs_approval_and_keeps_to_the_listed_repositories(hub, tmp_path):
    other, closed = hub.add_repo("firm/other"), hub.add_repo("firm/closed", writable=False)
    hub.repo.branches.add("fix")
    async with connected(hub, tmp_path, REPOS=f"https://github.example/{REPO}.git, {closed.name}") as github:
        writers = {name for name, tool in github.toolbox.tools.items() if tool.effect == "writes"}
        assert writers == {"github.comment", "github.open_issue", "github.open_pull"}
        assert all(tool.private for tool in github.toolbox.tools.values())

        made = await github.use("github.open_issue", repo=REPO, title="Пункт 4", text="Нет срока.")
        assert made == "Created: https://github.example/firm/policies/issues/1"
        await github.use("github.comment", repo=REPO, number=1, text="Исправлю.")
        assert "Нет срока.\nchancery, 2026-12-01: Исправлю." in await github.use(
            "github.read", repo=REPO, number=1
        )
        pull = {"repo": REPO, "head": "fix", "base": "main", "title": "Fix", "text": ""}
        assert (await github.use("github.open_pull", **pull)).endswith("/pull/2")
        assert "already exists" in await refused(github.use("github.open_pull", **pull))
        assert "'head'" in await refused(github.use("github.open_pull", **pull | {"head": "unpushed"}))
        assert "not accessible" in await refused(
            github.use("github.open_issue", repo=closed.name, title="A", text="")
        )
        assert "maximum is 256" in await refused(
            github.use("github.open_issue", repo=REPO, title="A" * 257, text="")
        )
        hub.repo.issues[2]["locked"] = True
        assert "is locked" in await refused(github.use("github.comment", repo=REPO, number=2, text="A"))

        asked = len(hub.requests)
        for name in (other.name, f"{REPO}/../other"):
            assert "нет в списке" in await refused(
                github.use("github.open_issue", repo=name, title="A", text=""), "ru"
            )
        assert len(hub.requests) == asked

        hub.next_answers.append(web.Response(status=502, text="<html>Unicorn!</html>"))
        said = await refused(github.use("github.comment", repo=REPO, number=1, text="Again."))
        assert "HTTP 502" in said and "may have been done" in said


async def test_a_moved_repository_is_followed_but_not_a_moved_issue_or_another_server(hub, tmp_path):
    other = hub.add_repo("firm/other")
    hub.add_issue(other, "Not for the bot")
    hub.add_issue(hub.repo, "Stays")
    hub.repo.transferred[7] = f"{other.id}/issues/1"
    hub.rename(hub.repo, "group/rules")
    async with connected(hub, tmp_path) as github, GitHubServer() as elsewhere:
        await github.use("github.comment", repo=REPO, number=1, text="Once.")
        assert (await github.use("github.read", repo=REPO, number=1)).count("Once.") == 1
        assert "another repository" in await refused(
            github.use("github.comment", repo=REPO, number=7, text="A")
        )
        assert other.issues[1]["comments"] == 0

        hub.next_answers.append(web.json_response([], headers={"Link": f'<{elsewhere.url}/x>; rel="next"'}))
        assert "another server" in await refused(github.use("github.list", repo=REPO))
        assert not elsewhere.requests


async def test_the_source_holds_an_issue_anew_when_it_is_answered_or_closed(hub, tmp_path):
    issue = hub.add_issue(hub.repo, "Plain")
    hub.add_issue(hub.repo, "Leak", labels=["Security"])
    hub.add_issue(hub.repo, "Bump", user="dependabot[bot]")
    async with connected(hub, tmp_path) as github:
        first = await github.poll(f"github.{REPO}")
        assert [item.priority for item in first] == ["low", "high", "medium"]
        seen = {item.id for item in first}

        async def news():
            fresh = [item for item in await github.poll(f"github.{REPO}") if item.id not in seen]
            seen.update(item.id for item in fresh)
            return [item.text for item in fresh]

        issue["title"] = "Reworded"
        assert await news() == []
        hub.add_comment(hub.repo, 1, "Any news?")
        assert "comments: 1" in "".join(await news())
        issue["state"] = "closed"
        assert "closed issue" in "".join(await news())


@pytest.mark.parametrize(
    ("status", "message", "headers", "minutes"),
    [
        (403, "API rate limit exceeded", {"X-RateLimit-Limit": "5000", "X-RateLimit-Remaining": "0"}, 20),
        (429, "You have exceeded a secondary rate limit.", {"Retry-After": "170"}, 3),
        (403, "You have exceeded a secondary rate limit.", {"X-RateLimit-Remaining": "4000"}, 1),
    ],
)
async def test_a_rate_limit_is_waited_out(hub, tmp_path, monkeypatch, status, message, headers, minutes):
    now = time.time()
    hub.next_answers.append(error(status, message, headers | {"X-RateLimit-Reset": str(int(now) + 1195)}))
    async with connected(hub, tmp_path) as github:
        for _ in range(2):
            assert f"about {minutes} min" in await refused(github.use("github.list", repo=REPO))
        assert len(hub.requests) == 1
        monkeypatch.setattr(time, "time", lambda: now + 1300)
        assert await github.use("github.list", repo=REPO) == "Nothing found."


async def test_each_failure_is_named(hub, tmp_path):
    async with plugged("github", tmp_path) as github:
        assert github.state == "off"
    async with connected(hub, tmp_path, REPOS="policies") as github:
        assert "CHANCERY_GITHUB_REPOS: write each repository as owner/name" in github.problems["github"]
    async with connected(hub, tmp_path, TOKEN="") as github:
        assert set(github.toolbox.tools) == {"github.list", "github.read"}
        assert "or it is private" in await refused(github.use("github.list", repo=REPO))
    async with connected(hub, tmp_path, TOKEN="github_pat_expired") as github:
        assert "rejects the token" in await refused(github.poll(f"github.{REPO}"))
        page = web.Response(text="<html>Sign in</html>", content_type="text/html")
        hub.next_answers += [
            page,
            web.json_response({"a": 1}),
            web.json_response([{"number": "x"}]),
            web.Response(),
        ]
        while hub.next_answers:
            assert "Check the address" in await refused(github.use("github.list", repo=REPO))
        await hub.__aexit__()
        said = await refused(github.use("github.comment", repo=REPO, number=1, text="A"))
        assert "cannot be reached" in said and "may have been done" not in said
