"""The way in and the way out: the inbox, the outbox and what runs between them."""
