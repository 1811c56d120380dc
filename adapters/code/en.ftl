workshop-no-git = The code team needs git 2.31 or later. Install it on the machine that runs Chancery.
workshop-git-failed = Git failed: { $cause }
workshop-disk = The worktree cannot be written: { $cause }
workshop-no-repository = “{ $name }” should be the top folder of a git repository, but `{ $path }` does not open as one: { $cause }
workshop-no-branch = “{ $name }” has no branch `{ $branch }` with a commit. Make the first commit, or name another branch in `CHANCERY_REPO_BRANCHES`.
workshop-no-commit = The repository no longer has commit `{ $commit }`.
workshop-bad-branch = The team cannot work on a branch named `{ $branch }`.
workshop-branch-in-use = The team's branch `{ $branch }` is checked out in `{ $path }`. Switch to another branch there, and try again.
workshop-no-pytest = “{ $name }” is tested with `{ $python }`, which has no pytest. Run `{ $python } -m pip install pytest`, or name another interpreter in `CHANCERY_REPO_PYTHONS` or a command in `CHANCERY_REPO_TESTS`.
workshop-bad-python = “{ $name }” is tested with `{ $python }`, which does not start in the sandbox: { $cause }. Name another in `CHANCERY_REPO_PYTHONS`.

workshop-path-outside = `{ $path }` is not a plain path inside the repository, such as `src/app.py`.
workshop-path-git = `{ $path }` belongs to git, and cannot be changed.
workshop-path-link = `{ $path }` cannot be changed: `{ $link }` is a symbolic link or a submodule.
workshop-path-taken = `{ $path }` cannot be written: it clashes with `{ $other }`.
workshop-path-not-text = `{ $path }` cannot be written: only UTF-8 text files of up to 1 MB can.
workshop-path-filtered = `{ $path }` cannot be written: git stores it through the filter “{ $filter }”.

workshop-tests-cut-short = The test run ended before all the tests had finished, so it does not count.
workshop-tests-skipped = No test may be skipped here, and these were: { $tests }
workshop-tests-over = The tests were stopped at the sandbox's limit on { $limit ->
        [time] time
        [memory] memory
        [output] output
        [processes] processes
       *[disk] disk space
    }.

workshop-checkout-advanced = `{ $branch }` is checked out in `{ $path }`, so the changed files are there now. Uncommitted work is as it was.
workshop-checkout-dirty = Nothing is merged: it would overwrite uncommitted work in `{ $path }` ({ $files }). Commit or stash that, then merge again.
workshop-checkout-busy = Nothing is merged: `{ $branch }` is in use in `{ $path }`, by an unfinished rebase, merge or the like, or by a second checkout. Finish that, then merge again.
workshop-checkout-refused = Nothing is merged. Put this right in `{ $path }`, then merge again: { $cause }

doctor-check-code = Code team
