self-change-off = “{ $name }” is Chancery's own code, and changing that is off. `CHANCERY_SELF_CHANGE` and `CHANCERY_OPERATORS` allow it.
self-change-workers = Chancery changes itself only when it runs as one process, on SQLite: it cannot restart other workers.
self-change-downloads = No change to Chancery could pass its tests: some of them download PostgreSQL, models or the web page's packages, and the sandbox has no network. To require all the other tests, set `{ $setting }` and restart me.
self-change-packages = Chancery's tests need packages that are not installed: { $packages }. Run `make .venv/installed-dev` in `{ $path }`.
self-change-nesting = Chancery's tests start a sandbox inside the sandbox, and that does not work here. Run me as an ordinary user rather than root, with bubblewrap rather than Docker, and allow nested user namespaces.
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
