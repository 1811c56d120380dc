"""One repository for each port of `core.store.Records`."""
