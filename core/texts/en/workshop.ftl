sandbox-none = Code that a model wrote runs only in a sandbox, and none works here. { $cause } Install bubblewrap (`apt install bubblewrap`), or Docker with an image in `CHANCERY_SANDBOX_IMAGE`.
sandbox-off = `CHANCERY_SANDBOX` is `off`.
sandbox-absent = `{ $program }` is not installed.
sandbox-broken = `{ $program }` fails: { $cause }.
sandbox-no-image = No image is named for Docker.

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
workshop-checkout-busy = Nothing is merged: `{ $branch }` is in use in `{ $path }`, by a rebase, a bisection or a second checkout. Finish that, then merge again.
workshop-checkout-refused = Nothing is merged. Put this right in `{ $path }`, then merge again: { $cause }

self-change-off = “{ $name }” is Chancery's own code, and changing that is off. `CHANCERY_SELF_CHANGE` and `CHANCERY_OPERATORS` allow it.
self-change-workers = Chancery changes itself only when it runs as one process, on SQLite: it cannot restart other workers.
self-change-recovery = `{ $path }` cannot be changed from a chat: a rollback depends on it.
self-change-configuration = `{ $path }` cannot be changed from a chat: it decides how the tests run.
self-change-test = `{ $path }` cannot be changed from a chat: Chancery's existing tests must pass as they are. Put new tests in a new file.
self-change-untested = Nothing is merged: this very commit has not passed the full tests.
self-change-undone-before = Nothing is merged: this very commit has already been applied and rolled back.
self-change-busy = Another change of Chancery is being applied. Merge this one when its outcome is known.
self-change-other-branch = Nothing is merged: `{ $path }` is not on `{ $branch }`. Switch back to it, then merge again.
self-change-restarting = I will now restart to apply the change, check my health, and say here whether it stays or is rolled back.
self-change-kept = The change to “{ $name }” is in effect: I have restarted on `{ $new }` and passed the health check.
self-change-built-on = The health check of the change to “{ $name }” (`{ $new }`) was interrupted, and someone has moved the branch since, so I have rolled nothing back. Please check it; the commit before it is `{ $old }`.
self-change-undone = The change to “{ $name }” (`{ $new }`) { $cause ->
        [exited] is rolled back: with it I failed to start, or crashed. The files are exactly as they were at `{ $old }`
        [unhealthy] is rolled back: with it I hung, or did not pass the health check in time. The files are exactly as they were at `{ $old }`
        [interrupted] is rolled back: I was stopped before the health check had ended. The files are exactly as they were at `{ $old }`
        [overtaken] is not applied: someone changed the same files or the branch after it was approved
        [off] is not applied: `CHANCERY_SELF_CHANGE` was turned off after it was approved
       *[unapplied] is not applied: its files could not be written, and are as they were at `{ $old }`
    }.

doctor-check-code = Code team
doctor-git = Git { $version } is installed.
doctor-no-git = Git is missing, or older than 2.31.
doctor-fix-git = Install a newer one: `apt install git`.
doctor-sandbox = The sandbox works: { $name }.
doctor-no-sandbox = No sandbox works, so `/code` will refuse. { $cause }
doctor-fix-sandbox = Install bubblewrap (`apt install bubblewrap`) and allow it user namespaces, or pull a Docker image and name it in `CHANCERY_SANDBOX_IMAGE`. See docs/code-setup.md.
doctor-sandbox-root = Chancery runs as root, whose processes the kernel does not limit in number.
doctor-fix-sandbox-root = Run it as an ordinary user.
doctor-sandbox-read = `{ $path }` does not exist.
doctor-fix-sandbox-read = Correct `CHANCERY_SANDBOX_READ`.
doctor-repository = “{ $name }” opens, and changes will go to `{ $branch }`.
doctor-fix-repository = Put that right, or correct `CHANCERY_REPOS`. See docs/code-setup.md.
doctor-no-operators = Self-change is on, but nobody may use it.
doctor-fix-operators = Name the people in `CHANCERY_OPERATORS`.
doctor-no-checkout = Chancery does not run from a git checkout, so only its plugins can be changed.
doctor-fix-checkout = To change the rest, clone it and start it with `make run`.
