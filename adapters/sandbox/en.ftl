sandbox-none = Code that a model wrote runs only in a sandbox, and none works here. { $cause } Install bubblewrap (`apt install bubblewrap`), or Docker with an image in `CHANCERY_SANDBOX_IMAGE`.
sandbox-off = `CHANCERY_SANDBOX` is `off`.
sandbox-absent = `{ $program }` is not installed.
sandbox-broken = `{ $program }` fails: { $cause }.
sandbox-no-image = No image is named for Docker.

lend-missing = There is no folder { $path }.
lend-private = { $path } holds Chancery's data, secrets or the system's own workings, so the sandbox is not given it.
lend-own = { $path } may not be written to, since it overlaps Chancery's own data, settings or code. Name another folder.
