"""Reports of what changed, on request or on a schedule.

`survey` reads what has happened since the `marks`; `account` words it for one document and `awaiting` for
the reader; `report` puts those together. `timing` reads a schedule, and `delivery` keeps it.
"""
