"""Several processes on one PostgreSQL: the queue, the leader, shared pacing and word between them."""
