github-unlisted = { $repo } is not among the repositories in `CHANCERY_GITHUB_REPOS`: { $repos }.
github-token = GitHub rejects the token in `CHANCERY_GITHUB_TOKEN`. It may have expired.
github-missing = GitHub has no { $place }, or it is private and `CHANCERY_GITHUB_TOKEN` gives no access to it.
github-limited = GitHub's rate limit is reached. It lifts in about { $minutes } min.
github-transferred = That issue has been moved out of { $repo } to another repository.
github-elsewhere = { $host } points to another server, which is not given the token. Check `CHANCERY_GITHUB_API_URL`.

about-github-list = List a repository's issues and pull requests, optionally those with some words.
about-github-read = Read an issue or a pull request, with its comments.
about-github-source = Issues and pull requests of { $name }
about-github-comment = Comment on an issue or a pull request.
about-github-open-issue = Open a new issue.
about-github-open-pull = Open a pull request from the pushed branch `head` into `base`.
