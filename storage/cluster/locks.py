"""The advisory locks' keys. A session's locks end with its connection, and so with its process."""

SPACE = 0x43484331  # the first half of each key; the second is one of these
LEADER, SERVING, SET_UP = 1, 2, 3
WORKERS = SPACE + 1  # the second half is the worker's id
